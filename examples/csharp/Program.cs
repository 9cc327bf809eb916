// The game's own loop, in a terminal.
//     survivors play ADDRESS NAME    plays today's seed and sends the run; add --auto for a pilot
//     survivors REPLAY               is the board's verifier
using System;
using System.Diagnostics;
using System.IO;
using System.Linq;
using System.Threading;
using System.Threading.Tasks;
using Samerun;

static class Program
{
    // A character is about twice as tall as it is wide.
    const int Columns = 72, Rows = 20, FrameMs = 16;

    static int Main(string[] args)
    {
        if (args.Length == 1)
        {
            Verdict verdict = Survivors.Game.Verify(File.ReadAllBytes(args[0]));
            Console.WriteLine(verdict.ToJson());
            return verdict.Ok ? 0 : 1;
        }
        if (args.Length < 3 || args[0] != "play")
        {
            Console.Error.WriteLine("usage: survivors play ADDRESS NAME [--auto] | survivors REPLAY");
            return 2;
        }
        return Compete(args[1], args[2], auto: args.Length > 3).GetAwaiter().GetResult();
    }

    static async Task<int> Compete(string address, string name, bool auto)
    {
        // The player, and any run that has not been sent yet, are kept in this folder.
        using (var ranking = new Ranking(address, "survivors", name, "survivors-saves"))
        {
            Task<SentRun>[] earlier = ranking.Resume();
            await ranking.Refresh();
            SentRun sent = await Play(ranking, auto);
            foreach (SentRun run in await Task.WhenAll(earlier))
            {
                Console.WriteLine($"An earlier run is {Describe(run)}");
            }
            Console.WriteLine(Describe(sent));
            return sent.Status == "verified" ? 0 : 1;
        }
    }

    static string Describe(SentRun run) =>
        $"{run.Status}: {run.Message ?? $"{run.Score} points, rank {run.Rank}"}";

    static Task<SentRun> Play(Ranking ranking, bool auto)
    {
        using (var run = new SimulationRun(Survivors.Game, ranking.Board.StartOn(Columns, 2 * Rows)))
        using (Attempt attempt = ranking.Enter(run))
        {
            for (var watch = Stopwatch.StartNew(); !run.IsOver; Thread.Sleep(FrameMs))
            {
                // Where no clock is watching, the pilot hurries, which changes nothing in the run.
                long nowNs = Clock.FromSeconds(watch.Elapsed.TotalSeconds);
                run.Clock.SetSpeed(nowNs, auto && !ranking.Board.Timing ? 1600 : 100);
                if (auto)
                {
                    Steer(run, nowNs, "dsaw"[run.State.Tick / (3 * Survivors.Rate) % 4]);
                }
                else if (Console.KeyAvailable)
                {
                    Steer(run, nowNs, Console.ReadKey(true).KeyChar);
                }
                run.Advance(nowNs);
                attempt.Update();
                Draw((Survivors)run.State, attempt.Warning);
            }
            return attempt.Submit(run.Finish());
        }
    }

    static void Steer(SimulationRun run, long nowNs, char key)
    {
        run.Input(nowNs, Survivors.MoveX, key == 'd' ? 1 : key == 'a' ? -1 : 0);
        run.Input(nowNs, Survivors.MoveY, key == 's' ? 1 : key == 'w' ? -1 : 0);
    }

    static void Draw(Survivors game, string warning)
    {
        char[][] rows = Enumerable.Range(0, Rows).Select(row => new string(' ', Columns).ToCharArray()).ToArray();
        Action<Vec, char> put = (at, sign) =>
        {
            Vec fromCorner = at - game.Hero + game.HalfView;
            int x = (fromCorner.X / game.HalfView.X * (Columns / 2)).FloorToInt();
            int y = (fromCorner.Y / game.HalfView.Y * (Rows / 2)).FloorToInt();
            if (x >= 0 && x < Columns && y >= 0 && y < Rows)
            {
                rows[y][x] = sign;
            }
        };
        Array.ForEach(game.Rocks, rock => put(rock.A, 'O'));
        for (int i = 0; i < game.Enemies.Count; i++)
        {
            put(game.Enemies[i], 'z');
        }
        for (int i = 0; i < game.Shots.Count; i++)
        {
            put(game.ShotAt[i], '*');
        }
        put(game.Hero, '@');
        Console.WriteLine("\u001b[H" + string.Join("\n", rows.Select(row => $"|{new string(row)}|")) +
                          $"\nW A S D to walk.  Lives {game.Lives}  Score {game.Score}  {warning}\u001b[J");
    }
}
