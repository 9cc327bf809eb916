// The package's two samples in the stand-in engine.
using System;
using System.IO;
using System.Reflection;
using System.Threading;
using Samerun;
using UnityEngine;

static class UnityPlayer
{
    const double FrameSeconds = 0.2;

    static void Main(string[] args)
    {
        typeof(HeadlessVerifier).GetMethod("VerifyIfAsked", BindingFlags.Static | BindingFlags.NonPublic).Invoke(null, null);
        Engine.Frame(0);
        var driver = new RunDriver { service = args[0], board = args[1] };
        var input = new RunInput();
        SentRun verdict = null;
        driver.Judged += run => verdict = run;
        driver.Finished += replay => File.WriteAllBytes("run.srr", replay);
        Engine.Scene.AddRange(new MonoBehaviour[] { driver, input, new SurvivorsDemo() });
        Engine.Send("OnEnable");
        Engine.Send("Start");
        RunUntil(() => driver.Run != null, args[1] == "away" ? FrameSeconds : 0);
        Console.WriteLine(driver.Warning);

        // A tap within one long frame, and then a minute in the background.
        Engine.Frame(FrameSeconds);
        input.bindings[0].action.action.Actuate(Engine.Seconds + 0.04, 1);
        input.bindings[0].action.action.Actuate(Engine.Seconds + 0.15, 0);
        Engine.Frame(FrameSeconds);
        int ticks = driver.Run.State.Tick;
        Engine.Send("OnApplicationPause", true);
        Engine.Frame(60);
        Engine.Send("OnApplicationPause", false);
        Console.WriteLine($"{driver.Run.State.Tick - ticks} ticks in the background");

        bool isRanked = driver.Warning == "";
        RunUntil(() => isRanked ? verdict != null : driver.Run.IsOver, FrameSeconds);
        Console.WriteLine($"{verdict?.Status ?? "unranked"} {verdict?.Score}");
        Engine.Send("OnDisable");
        Engine.Send("OnDestroy");
    }

    static void RunUntil(Func<bool> done, double frameSeconds)
    {
        for (; !done(); Thread.Sleep(2))
        {
            Engine.Frame(frameSeconds);
        }
    }
}
