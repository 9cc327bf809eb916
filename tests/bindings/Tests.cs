// Each public method is a test that csharp.test.mjs runs by name, with its arguments.
using System;
using System.IO;
using System.Linq;
using Samerun;

sealed class Twin : Simulation
{
    public static Func<Fx> Disturbance = () => Fx.Zero;

    public static readonly SimulationGame Game = new SimulationGame
    {
        Name = "twin",
        Inputs = new[] { new InputDesc("jump") },
        Params = new[] { new ParamRange("pull", Fx.Parse("0.1"), Fx.Zero, (Fx)4) },
        Stats = new[] { "height" },
        Create = header => new Twin { dice = header.Stream("dice"), pull = header.ParamFx("pull") },
    };

    Fx height, pull;
    Rng dice;

    public override void Step(Inputs inputs)
    {
        height += Fx.Sin(dice.NextFx()) * pull + (inputs.Held(0) ? Disturbance() : Fx.Zero);
        Score += inputs.Presses(0);
        Ended = Tick == 399;
    }

    public override void AddTo(Digest digest)
    {
        digest.Add("height", height);
        digest.Add("dice", dice);
    }
}

static partial class Tests
{
    const long FrameNs = 6944444;

    static readonly Start TwinStart = new Start { Seed = 7, Params = { ["pull"] = "21:9" } };

    static readonly TimedInput[] Taps = Enumerable.Range(0, 40)
        .Select(i => new TimedInput { Ms = 105 + 310 * (i / 2) + 5 * (i % 2), Value = 1 - i % 2 })
        .ToArray();

    static void Main(string[] args) =>
        typeof(Tests).GetMethod(args[0]).Invoke(null, args.Skip(1).Cast<object>().ToArray());

    public static void Expect(bool holds, string what)
    {
        if (!holds)
        {
            throw new Exception("expected: " + what);
        }
    }

    static void ExpectFailure(Action act, string words)
    {
        try
        {
            act();
        }
        catch (Exception failure) when (failure.Message.Contains(words))
        {
            return;
        }
        throw new Exception("expected a failure with: " + words);
    }

    public static void CheckVectors(string path) => Console.Write(Vectors.Check(path));

    public static void SameReplayAsC(string module, string output)
    {
        using (Game native = Game.Load(module))
        using (var inC = new Run(native, TwinStart))
        using (var inCSharp = new SimulationRun(Twin.Game, TwinStart))
        {
            foreach (TimedInput tap in Taps)
            {
                inC.Input(Clock.FromSeconds(tap.Ms / 1000), inC.Header.IndexOfInput("jump"), tap.Value);
                inCSharp.Input(Clock.FromSeconds(tap.Ms / 1000), 0, tap.Value);
            }
            for (long nowNs = 0; !inC.IsOver; nowNs += FrameNs)
            {
                Expect(inC.Advance(nowNs) == inCSharp.Advance(nowNs), "as many ticks");
            }
            byte[] replay = inCSharp.Finish();
            Expect(replay.SequenceEqual(inC.Finish()), "the same bytes");
            Expect(native.Verify(replay).ToJson() == Twin.Game.Verify(replay).ToJson(), "one verdict");
            Expect(Twin.Game.Verify(replay.Take(99).ToArray()).Reason == "truncated", "truncated");
            Expect(Survivors.Game.Verify(replay).Reason == "wrong_game", "wrong_game");
            File.WriteAllBytes(output, replay);
            Console.Write(native.Verify(replay).ToJson());
        }
    }

    public static void RunsACGame(string module)
    {
        Game cave = Game.Load(module);
        var run = new Run(cave, new Start { Seed = 3, Setup = new byte[] { 9 } }, rollbackTicks: 5);
        ExpectFailure(() => new Run(cave, new Start { Params = { ["strat"] = "1" } }), "it has: start");
        ExpectFailure(() => Game.Load(module + ".missing"), "there is no file");
        byte[] snapshot = run.Save();
        Fx height = run["y.position"].ToFx();
        while (run.Step())
        {
        }
        Expect(run["crashed"].ToLong() == 1 && run["y.position"].ToFx() > height, "a fall");
        Expect(run.Result().Stats["metres"] == run["metres"].ToLong(), "a stat");
        Expect(run.TakeCue(out Cue cue) && cue.Tick < run.Tick, "a cue");
        ExpectFailure(() => run["nothing"].ToLong(), "no live value");
        ExpectFailure(() => run.Rollback(6), "5 are kept");
        ulong digest = run.Digest;
        run.Rollback(5);
        run.Restore(snapshot);
        Expect(run.Tick == 0 && run["y.position"].ToFx() == height, "the start again");
        while (run.Step())
        {
        }
        var playback = new Run(cave, run.Finish());
        cave.Dispose();
        run.Dispose();
        playback.Seek(int.MaxValue);
        Expect(playback.Digest == digest && playback.Header.Setup[0] == 9, "the same run");
        ExpectFailure(() => run.Clock.Pause(0), "disposed");
    }

    public static void MakesNoGarbage(string module)
    {
        using (Game game = Game.Load(module))
        using (var inC = new Run(game, TwinStart, rollbackTicks: 1))
        using (var inCSharp = new SimulationRun(Twin.Game, TwinStart))
        {
            byte[] command = { 1 };
            long before = 0;
            for (int frame = 0; frame < 900; frame++)
            {
                // The first frames compile what they call.
                before = frame <= 10 ? GC.GetAllocatedBytesForCurrentThread() : before;
                inC.Input(frame * FrameNs, 0, frame % 2);
                inCSharp.Input(frame * FrameNs, 0, frame % 2);
                inCSharp.Command(frame * FrameNs, 0, command, 1);
                inCSharp.Advance(frame * FrameNs);
                if (inC.Advance(frame * FrameNs) > 0)
                {
                    inC.Rollback(1);
                    inC.Step();
                }
                inC.TakeCue(out Cue cue);
                Expect(inC["height"].ToFx() >= 0 && inC.Clock.Blend < 1, "a height");
            }
            long garbage = GC.GetAllocatedBytesForCurrentThread() - before;
            Expect(garbage == 0 && inCSharp.State.Tick > 300, $"no garbage, not {garbage} bytes");
            inCSharp.Finish();
            Expect(GC.GetAllocatedBytesForCurrentThread() > before, "that allocations are counted");
        }
    }

    public static void FindsLeaks()
    {
        int width = 0, frames = 0;
        var check = new LeakCheck
        {
            Game = Twin.Game,
            Events = Taps,
            UseDevice = device => { width = device.Width; frames = 0; },
            Draw = (state, device, blend) => frames++,
        };
        Expect(check.Run() == null, "no leak");
        Twin.Disturbance = () => frames;
        Expect(check.Run().Device.Fps == 12, "a leak of the frame rate");
        Twin.Disturbance = () => width;
        Console.Write(check.Run());
    }

    public static void Forge(string seed, string aspect, string output)
    {
        var start = new Start { Seed = ulong.Parse(seed), Params = { ["aspect"] = aspect } };
        using (var run = new SimulationRun(Survivors.Game, start))
        {
            while (run.Step())
            {
            }
            typeof(Simulation).GetProperty("Score").SetValue(run.State, 6666L);
            File.WriteAllBytes(output, run.Finish());
        }
    }

    public static void ReadsABoard(string address)
    {
        using (var service = new Service(address))
        {
            Entry best = service.GetEntries("survivors").Result.Single();
            Verdict verdict = Survivors.Game.Verify(service.GetReplay(best.Run).Result);
            Expect(verdict.Score == best.Score && best.Stats["kills"] > 0, "the entry's replay");
            ExpectFailure(() => service.GetEntries("a/../b?").GetAwaiter().GetResult(), "There is no");
            Console.Write(best.Name);
        }
    }
}
