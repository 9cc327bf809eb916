// Managed arithmetic and the simulation parts, against the C that defines them.
using System;
using System.Linq;
using System.Runtime.InteropServices;
using Samerun;

static partial class Tests
{
    [DllImport("samerun")] static extern long sr_fx_add(long a, long b);
    [DllImport("samerun")] static extern long sr_fx_sub(long a, long b);
    [DllImport("samerun")] static extern long sr_fx_mul(long a, long b);
    [DllImport("samerun")] static extern long sr_fx_div(long a, long b);
    [DllImport("samerun")] static extern long sr_fx_mod(long a, long b);
    [DllImport("samerun")] static extern long sr_fx_neg(long x);
    [DllImport("samerun")] static extern long sr_fx_round(long x);
    [DllImport("samerun")] static extern long sr_fx_floor(long x);
    [DllImport("samerun")] static extern long sr_fx_ceil(long x);
    [DllImport("samerun")] static extern long sr_fx_from_int(long x);
    [DllImport("samerun")] static extern double sr_fx_to_double(long x);

    /// <summary>Of any size, often with few bits set so that results tie, and often at a limit.</summary>
    static long AwkwardNumber(ref Rng rng)
    {
        long dense = unchecked((long)rng.Next()) >> rng.Range(0, 63);
        long sparse = (long)rng.Range(-9, 9) << rng.Range(0, 63);
        return new[] { dense, sparse, unchecked(sparse + rng.Range(-2, 2)) }[rng.Below(3)];
    }

    public static void ArithmeticIsCs(string count)
    {
        Rng rng = Rng.Stream(1, "arithmetic");
        for (int left = int.Parse(count); left > 0; left--)
        {
            long x = AwkwardNumber(ref rng), y = AwkwardNumber(ref rng);
            Fx a = Fx.FromRaw(x), b = Fx.FromRaw(y);
            Fx[] managed = { a + b, a - b, a * b, a / b, Fx.Mod(a, b), -a, Fx.Round(a), Fx.Floor(a), Fx.Ceiling(a), (Fx)x };
            long[] native =
            {
                sr_fx_add(x, y), sr_fx_sub(x, y), sr_fx_mul(x, y), sr_fx_div(x, y), sr_fx_mod(x, y), sr_fx_neg(x),
                sr_fx_round(x), sr_fx_floor(x), sr_fx_ceil(x), sr_fx_from_int(x),
            };
            for (int i = 0; i < native.Length; i++)
            {
                if (managed[i].Raw != native[i] || (double)a != sr_fx_to_double(x))
                {
                    throw new Exception($"operation {i} on {x} and {y} gives {managed[i].Raw}, not {native[i]}");
                }
            }
        }
    }

    /// <summary>Run where there is no native library.</summary>
    public static void ArithmeticNeedsNoLibrary() =>
        Console.Write(Fx.Clamp((Fx.Ratio(7, 2) * 4 - 1) / 2 + Fx.One, 0, 100).Raw);

    public static void PartsAreCs(string module)
    {
        using (Game native = Game.Load(module))
        using (var inC = new Run(native, new Start { Seed = 5 }))
        using (var inCSharp = new SimulationRun(Parts.Game, new Start { Seed = 5 }))
        {
            while (inC.Step() & inCSharp.Step())
            {
            }
            Expect(inCSharp.Finish().SequenceEqual(inC.Finish()), "the same bytes");
            Console.Write(inC.Score);
        }
        var crowd = new Crowd(1);
        Expect(crowd.Add(new Vec(), 1) && !crowd.Add(new Vec(), 1), "a full crowd");
        ExpectFailure(() => crowd.Separate(Box.Around(new Vec(), new Vec(9999, 1)), 1), "4096 cells");
        ExpectFailure(() => crowd.Remove(1), "Index");
        ExpectFailure(() => new Pool(4).Remove(0), "Index");
        ExpectFailure(() => new FlowField(new Vec(600, 1), 1), "1023 cells");
    }

    /// <summary>Prints how far to the side the furthest enemy of the first wave is.</summary>
    public static void SpawnsOutOfSight(string aspect)
    {
        Fx furthest = 0;
        for (ulong seed = 0; seed < 50; seed++)
        {
            using (var run = new SimulationRun(Survivors.Game, new Start { Seed = seed, Params = { ["aspect"] = aspect } }))
            {
                run.Step();
                var game = (Survivors)run.State;
                for (int i = 0; i < game.Enemies.Count; i++)
                {
                    Expect(!Box.Around(game.Hero, game.HalfView).Contains(game.Enemies[i]), "an enemy out of sight");
                    furthest = Fx.Max(furthest, Fx.Abs(game.Enemies[i].X));
                }
            }
        }
        Console.Write(furthest.FloorToInt());
    }

    public static void SurvivorsIsClean()
    {
        var walk = new[] { new TimedInput { Ms = 500, Value = 1 }, new TimedInput { Ms = 2000, Channel = 1, Value = -1 } };
        var check = new LeakCheck { Game = Survivors.Game, Events = walk, MaxSeconds = 3 };
        check.Devices = check.Devices.Take(2).ToList();
        Expect(check.Run() == null, "no leak");
        using (var run = new SimulationRun(Survivors.Game, new Start()))
        {
            long before = 0;
            // The first ticks compile what they call.
            while (run.Step())
            {
                before = run.State.Tick <= 10 * Survivors.Rate ? GC.GetAllocatedBytesForCurrentThread() : before;
            }
            long garbage = GC.GetAllocatedBytesForCurrentThread() - before;
            Expect(garbage == 0 && run.State.Tick > 20 * Survivors.Rate, $"no garbage, not {garbage} bytes");
        }
    }
}

/// <summary>parts/parts.c, in C#.</summary>
sealed class Parts : Simulation
{
    public static readonly SimulationGame Game = new SimulationGame
    {
        Name = "parts",
        Inputs = new[] { new InputDesc("unused") },
        Params = new[] { Spawn.Aspect },
        Create = header => new Parts(header),
    };

    readonly Shape[] rocks = { Shape.Of(Box.Around(new Vec(3, 0), new Vec(1, 2))), Shape.Segment(new Vec(-4, -3), new Vec(-2, 3), 1) };
    readonly Crowd crowd = new Crowd(64);
    readonly Pool pool = new Pool(64);
    readonly FlowField flow = new FlowField(new Vec(12, 12), 1);
    readonly CrowdGrid grid = new CrowdGrid();
    readonly Found[] found = new Found[8];
    readonly Vec halfView;
    Rng places, jitter;
    TickTimer wave;

    Parts(Header header)
    {
        halfView = Spawn.HalfView(header.ParamFx("aspect"), 200);
        places = header.Stream("places");
        jitter = header.Stream("jitter");
    }

    public override void Step(Inputs inputs)
    {
        Fx radius = Fx.Ratio(1, 2);
        var hero = new Vec(0, Fx.Ratio(Tick, 20));
        var spawn = new Spawn { View = Box.Around(hero, halfView), Radius = radius, Jitter = 1, Obstacles = rocks };
        if (wave.Repeat(Tick, 3) && spawn.Place(ref places, ref jitter, out Vec at) && pool.Add() != 0)
        {
            crowd.Add(at, radius);
        }
        Score += spawn.MoveStragglers(crowd, spawn.View.Grow(1), 5, places, Tick);
        flow.Follow(hero, rocks);
        for (int i = 0; i < crowd.Count; i++)
        {
            crowd[i] += Shape.Circle(crowd[i], radius).Move(flow.Direction(crowd[i], hero) * Fx.Ratio(1, 8), rocks);
        }
        crowd.Separate(spawn.View, 1);
        grid.Build(crowd, spawn.View);
        Score += grid.Overlap(Shape.Circle(hero, 1), found) + grid.Sweep(Shape.Circle(hero, radius), new Vec(5, 1), found);
        if (Tick % 10 == 0 && grid.Nearest(hero, 3, found) > 1)
        {
            pool.Remove(found[1].Index);
            crowd.Remove(found[1].Index);
        }
        Score += rocks[0].Ray(hero, new Vec(9, 0), out Hit hit) ? hit.Time.Raw >> 24 : 0;
        Score += rocks[1].Overlaps(Shape.Circle(hero, 3), out Contact contact) ? contact.Depth.Raw >> 24 : 0;
        Ended = Tick == 299;
    }

    public override void AddTo(Digest digest)
    {
        digest.Add("crowd", crowd);
        digest.Add("pool", pool);
        digest.Add("wave", wave);
        digest.Add("places", places);
    }
}
