// The game's own loop, in a terminal.
//     lander play ADDRESS NAME    plays today's seed and sends the run; add --auto to watch a pilot
//     lander REPLAY               is the board's verifier
using System;
using System.Diagnostics;
using System.IO;
using System.Threading;
using System.Threading.Tasks;
using Samerun;

static class Program
{
    const int FrameMs = 16;

    static int Main(string[] args)
    {
        if (args.Length == 1)
        {
            Verdict verdict = Lander.Game.Verify(File.ReadAllBytes(args[0]));
            Console.WriteLine(verdict.ToJson());
            return verdict.Ok ? 0 : 1;
        }
        if (args.Length < 3 || args[0] != "play")
        {
            Console.Error.WriteLine("usage: lander play ADDRESS NAME [--auto] | lander REPLAY");
            return 2;
        }
        return Compete(args[1], args[2], auto: args.Length > 3).GetAwaiter().GetResult();
    }

    static async Task<int> Compete(string address, string name, bool auto)
    {
        using (var service = new Service(address))
        {
            await service.Join(name);
            Ticket ticket = await service.GetTicket("lander");
            SentRun sent = await service.Send(ticket, Play(ticket, auto));
            sent = await service.WaitForVerdict(sent);
            Console.WriteLine($"\n{sent.Status}: {sent.Message ?? $"{sent.Score} points, rank {sent.Rank}"}");
            return sent.Status == "verified" ? 0 : 1;
        }
    }

    static byte[] Play(Start start, bool auto)
    {
        using (var run = new SimulationRun(Lander.Game, start))
        {
            var lander = (Lander)run.State;
            var watch = Stopwatch.StartNew();
            bool burning = false;
            Console.WriteLine("Any key lights the engine, and puts it out. Land at under 3 m/s.");
            while (!run.IsOver)
            {
                // The pilot plays at 16 times the speed, which changes nothing in the run.
                long nowNs = Clock.FromSeconds(watch.Elapsed.TotalSeconds);
                run.Clock.SetSpeed(nowNs, auto ? 1600 : 100);
                if (auto)
                {
                    burning = lander.FallSpeed > Lander.SafeSpeed / 2 + lander.Height / 2;
                }
                else if (Console.KeyAvailable)
                {
                    Console.ReadKey(true);
                    burning = !burning;
                }
                run.Input(nowNs, Lander.Burn, burning ? 1 : 0);
                run.Advance(nowNs);
                Draw(lander, burning);
                Thread.Sleep(auto ? 1 : FrameMs);
            }
            return run.Finish();
        }
    }

    static void Draw(Lander lander, bool burning)
    {
        string sky = new string(' ', Fx.Clamp(lander.Height * 2, 0, 40).FloorToInt());
        string ship = burning && lander.Fuel > 0 ? "=<>" : " <>";
        Console.Write($"\r|{sky + ship,-44} {(double)lander.FallSpeed,5:F1} m/s  " +
                      $"fuel {lander.Fuel,3}  score {lander.Score}");
    }
}
