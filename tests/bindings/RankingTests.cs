// A game that ranks its runs in real time, while csharp.test.mjs disturbs its service.
using System;
using System.Diagnostics;
using System.Threading;
using System.Threading.Tasks;
using Samerun;

static partial class Tests
{
    static string Outcome(Task<SentRun> sent)
    {
        try
        {
            SentRun run = sent.GetAwaiter().GetResult();
            return $"{run.Status} {run.Reason}".Trim();
        }
        catch (SamerunException refusal)
        {
            return "refused " + refusal.Reason;
        }
    }

    /// <summary>Prints "playing", each new warning, "kept", and then what became of the run.</summary>
    public static void PlaysRanked(string address, string folder, string speedPercent)
    {
        using (var ranking = new Ranking(address, "twin", "Ada", folder))
        {
            ranking.Refresh().Wait();
            var run = new SimulationRun(Twin.Game, ranking.Board.Start);
            Attempt attempt = ranking.Enter(run);
            Console.WriteLine("playing");
            string shown = "";
            Action show = () =>
            {
                string warning = attempt.Warning;
                Console.Write(warning == shown || warning == "" ? "" : warning + "\n");
                shown = warning;
            };
            for (var watch = Stopwatch.StartNew(); !run.IsOver; Thread.Sleep(20))
            {
                run.Advance(Clock.FromSeconds(watch.Elapsed.TotalSeconds) * int.Parse(speedPercent) / 100);
                attempt.Update();
                show();
            }
            Task<SentRun> sent = attempt.Submit(run.Finish());
            run.Dispose();
            Console.WriteLine("kept");
            while (!((IAsyncResult)sent).AsyncWaitHandle.WaitOne(20))
            {
                show();
            }
            Console.WriteLine(Outcome(sent));
        }
    }

    public static void SendsKeptRuns(string address, string folder)
    {
        using (var ranking = new Ranking(address, "twin", "Ada", folder))
        {
            Console.Write(string.Join(",", Array.ConvertAll(ranking.Resume(), Outcome)));
        }
    }

    public static void MovesByACode(string address, string folder, string otherFolder)
    {
        using (var ranking = new Ranking(address, "twin", "Ada", folder))
        using (var other = new Ranking(address, "twin", "Nobody", otherFolder))
        {
            Console.Write(other.Recover(ranking.GetRecoveryCode().Result).Result.Id);
        }
    }
}
