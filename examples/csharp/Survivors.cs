// Survivors: last until dawn against a crowd that grows. This file is the whole simulation; it knows
// no screen, clock or System.Random.
using Samerun;

public sealed class Survivors : Simulation
{
    public const int MoveX = 0, MoveY = 1, Rate = 30, NightTicks = 120 * Rate;
    const int MaxEnemies = 600, MaxShots = 16, ViewArea = 400, ShotTicks = Rate;

    public static readonly SimulationGame Game = new SimulationGame
    {
        Name = "survivors",
        Rules = 1,
        Rate = Rate,
        Inputs = new[] { new InputDesc("x", steps: 1), new InputDesc("y", steps: 1) },
        Params = new[] { Spawn.Aspect },
        Stats = new[] { "kills" },
        Create = header => new Survivors(header),
    };

    public static readonly Fx BodyRadius = Fx.Parse("0.4"), ShotRadius = Fx.Parse("0.15");
    static readonly Fx HeroStep = Fx.Ratio(4, Rate), EnemyStep = Fx.Ratio(3, Rate);
    static readonly Fx ShotStep = Fx.Ratio(12, Rate);

    /// <summary>From the recorded aspect, so enemies come from just out of this player's sight.</summary>
    public readonly Vec HalfView;

    public readonly Shape[] Rocks = new Shape[12];
    public readonly Crowd Enemies = new Crowd(MaxEnemies);
    public readonly Pool Shots = new Pool(MaxShots);
    public readonly Vec[] ShotAt = new Vec[MaxShots];
    public Vec Hero;
    public int Lives = 3, Kills;

    readonly Vec[] shotMotion = new Vec[MaxShots];
    readonly TickTimer[] shotLife = new TickTimer[MaxShots];
    readonly FlowField flow;
    readonly CrowdGrid grid = new CrowdGrid();
    readonly Found[] found = new Found[1];
    Rng places, jitter, stragglers;
    TickTimer wave, gun, shield;

    Survivors(Header header)
    {
        HalfView = Spawn.HalfView(header.ParamFx("aspect"), ViewArea);
        flow = new FlowField(HalfView + new Vec(4, 4), Fx.One);
        places = header.Stream("places");
        jitter = header.Stream("jitter");
        stragglers = header.Stream("stragglers");
        Rng rocks = header.Stream("rocks");
        for (int i = 0; i < Rocks.Length; i++)
        {
            Vec direction = rocks.UnitVec();
            Rocks[i] = Shape.Circle(direction * rocks.RangeFx(4, 20), Fx.One);
        }
    }

    Box View => Box.Around(Hero, HalfView);

    public override void Step(Inputs inputs)
    {
        Vec heading = Vec.Normalize(new Vec(inputs.Value(MoveX), inputs.Value(MoveY)));
        Hero += Shape.Circle(Hero, BodyRadius).Move(heading * HeroStep, Rocks);
        SpawnEnemies(heading);
        MoveEnemies();

        grid.Build(Enemies, View);
        if (shield.Left(Tick) == 0 && grid.Overlap(Shape.Circle(Hero, BodyRadius), found) > 0)
        {
            Lives--;
            shield.Start(Tick, Rate);
        }
        Shoot();
        MoveShots();
        Score = 10 * Kills + Tick / Rate;
        Ended = Lives == 0 || Tick + 1 == NightTicks;
    }

    public override void AddTo(Digest digest)
    {
        digest.Add("hero", Hero);
        digest.Add("lives", Lives);
        digest.Add("kills", Kills);
        digest.Add("enemies", Enemies);
        digest.Add("shots", Shots);
        for (int i = 0; i < Shots.Count; i++)
        {
            digest.Push("shots", i);
            digest.Add("at", ShotAt[i]);
            digest.Add("motion", shotMotion[i]);
            digest.Add("life", shotLife[i]);
            digest.Pop();
        }
        digest.Add("flow", flow);
        digest.Add("places", places);
        digest.Add("jitter", jitter);
        digest.Add("wave", wave);
        digest.Add("gun", gun);
        digest.Add("shield", shield);
    }

    void SpawnEnemies(Vec heading)
    {
        var spawn = new Spawn { View = View, Radius = BodyRadius, Jitter = Fx.One, Obstacles = Rocks };
        for (int left = wave.Repeat(Tick, Rate) ? 2 + Tick / (3 * Rate) : 0; left > 0; left--)
        {
            if (spawn.Place(ref places, ref jitter, out Vec at))
            {
                Enemies.Add(at, BodyRadius);
            }
        }
        spawn.Heading = heading;
        spawn.MoveStragglers(Enemies, View.Grow(4), Rate, stragglers, Tick);
    }

    void MoveEnemies()
    {
        flow.Follow(Hero, Rocks, clearance: BodyRadius);
        for (int i = 0; i < Enemies.Count; i++)
        {
            Vec motion = flow.Direction(Enemies[i], Hero) * EnemyStep;
            Enemies[i] += Shape.Circle(Enemies[i], BodyRadius).Move(motion, Rocks);
        }
        Enemies.Separate(View.Grow(4), cell: BodyRadius * 2);
    }

    void Shoot()
    {
        if (gun.Left(Tick) == 0 && grid.Nearest(Hero, 8, found) > 0 && Shots.Add() != 0)
        {
            int shot = Shots.Count - 1;
            ShotAt[shot] = Hero;
            shotMotion[shot] = Vec.Normalize(Enemies[found[0].Index] - Hero) * ShotStep;
            shotLife[shot].Start(Tick, ShotTicks);
            gun.Start(Tick, Rate / 5);
        }
    }

    void MoveShots()
    {
        for (int i = Shots.Count - 1; i >= 0; i--)
        {
            bool hits = grid.Sweep(Shape.Circle(ShotAt[i], ShotRadius), shotMotion[i], found) > 0;
            ShotAt[i] += shotMotion[i];
            if (hits)
            {
                Kills++;
                Enemies.Remove(found[0].Index);
                grid.Build(Enemies, View); // The last enemy has a new index.
            }
            if (hits || shotLife[i].Fire(Tick))
            {
                int last = Shots.Remove(i);
                Pool.FillGap(ShotAt, i, last);
                Pool.FillGap(shotMotion, i, last);
                Pool.FillGap(shotLife, i, last);
            }
        }
    }
}
