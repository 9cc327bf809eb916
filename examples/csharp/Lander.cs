// Lander: set down on pad after pad, gently, before the fuel runs out. This file is the whole
// simulation; it knows no console, clock or System.Random.
using Samerun;

sealed class Lander : Simulation
{
    public const int Burn = 0, Rate = 30;

    public static readonly SimulationGame Game = new SimulationGame
    {
        Name = "lander",
        Rules = 1,
        Rate = Rate,
        Inputs = new[] { new Input("burn") },
        Params = new[] { new ParamRange("gravity", Fx.Parse("1.62"), Fx.One, Fx.Parse("9.81")) },
        Stats = new[] { "landings" },
        Create = header => new Lander(header.Stream("drops"), header.ParamFx("gravity")),
    };

    public static readonly Fx SafeSpeed = 3;
    static readonly Fx TickSeconds = Fx.Ratio(1, Rate);

    readonly Fx gravity;
    Rng drops;

    public Fx Height, FallSpeed;
    public int Fuel = 4 * Rate, Landings;

    Lander(Rng drops, Fx gravity)
    {
        this.drops = drops;
        this.gravity = gravity;
        Drop();
    }

    public override void Step(Inputs inputs)
    {
        bool burns = inputs.Held(Burn) && Fuel > 0;
        Fuel -= burns ? 1 : 0;
        FallSpeed += (burns ? gravity * -3 : gravity) * TickSeconds;
        Height -= FallSpeed * TickSeconds;
        if (Height > 0)
        {
            return;
        }
        Ended = FallSpeed > SafeSpeed;
        if (!Ended)
        {
            Landings++;
            Score += 100 + ((SafeSpeed - FallSpeed) * 30).FloorToInt();
            Drop();
        }
    }

    public override void AddTo(Digest digest)
    {
        digest.Add("drops", drops);
        digest.Add("height", Height);
        digest.Add("fall_speed", FallSpeed);
        digest.Add("fuel", Fuel);
        digest.Add("landings", Landings);
    }

    void Drop()
    {
        Height = drops.RangeFx(10, 20);
        FallSpeed = 0;
    }
}
