using System;
using System.IO;
using Samerun;
using UnityEngine;

/// <summary>Makes a Linux server build a board's verifier: put the script "verify" beside the build,
/// and give that to `samerun board add --verifier`.</summary>
public static class HeadlessVerifier
{
    // Name your own game here. This one comes with the Survivors sample.
    static SimulationGame Game => Survivors.Game;

    [RuntimeInitializeOnLoadMethod(RuntimeInitializeLoadType.BeforeSceneLoad)]
    static void VerifyIfAsked()
    {
        string[] args = Environment.GetCommandLineArgs();
        int flag = Array.IndexOf(args, "-samerun-verify");
        if (flag < 0)
        {
            return;
        }
        int status = 2; // Unity only logs an exception, and would run on.
        try
        {
            Verdict verdict = Game.Verify(File.ReadAllBytes(args[flag + 1]));
            Console.WriteLine(verdict.ToJson());
            status = verdict.Ok ? 0 : 1;
        }
        finally
        {
            Application.Quit(status);
        }
    }
}
