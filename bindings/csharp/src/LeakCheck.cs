using System;
using System.Collections.Generic;
using System.Linq;

namespace Samerun
{
    /// <summary>A screen and its frame rate.</summary>
    public struct Device
    {
        public int Width, Height;
        public double Fps;

        public override string ToString() => FormattableString.Invariant($"{Width}x{Height} at {Fps} fps");
    }

    /// <summary>An input's value from some moment on.</summary>
    public struct TimedInput
    {
        public double Ms;
        public int Channel, Value;
    }

    /// <summary>Where a run first differed from the one on the first device.</summary>
    public sealed class Leak
    {
        public Device Device;

        /// <summary>Counted from 0; -1 is the state before the first tick.</summary>
        public int Tick;

        public string Field, Expected, Actual;

        public override string ToString() =>
            $"on {Device}, {Field} is {Actual} and not {Expected} after tick {Tick}";
    }

    /// <summary>Plays one schedule at many frame rates and screen sizes, and compares every value of
    /// every tick.</summary>
    public sealed class LeakCheck
    {
        public SimulationGame Game;
        public Start Start = new Start();
        public IEnumerable<TimedInput> Events = new TimedInput[0];
        public double MaxSeconds = 60;

        /// <summary>Called before each run: make your engine believe in this device.</summary>
        public Action<Device> UseDevice = device => { };

        /// <summary>Called after each frame, with the blend factor: do what your frames do.</summary>
        public Action<Simulation, Device, float> Draw = (state, device, blend) => { };

        /// <summary>The first is played twice, which finds what depends on no device.</summary>
        public IList<Device> Devices = DefaultDevices();

        /// <summary>The first difference, or null.</summary>
        public Leak Run()
        {
            var expected = new List<List<KeyValuePair<string, Value>>>();
            Play(Devices[0], (tick, values) =>
            {
                expected.Add(values);
                return null;
            });
            return Devices
                .Select(device => Play(device, (tick, values) => Compare(expected[tick], values)))
                .FirstOrDefault(leak => leak != null);
        }

        static List<Device> DefaultDevices()
        {
            var usual = new Device { Width = 956, Height = 440, Fps = 60 };
            int[] widths = { 667, 844, 1024, 1280, 3440 }, heights = { 375, 390, 768, 800, 1440 };
            return new[] { 60, 12, 30, 59.94, 90, 120, 144, 240 }
                .Select(fps => new Device { Width = usual.Width, Height = usual.Height, Fps = fps })
                .Concat(widths.Zip(heights, (w, h) => new Device { Width = w, Height = h, Fps = usual.Fps }))
                .ToList();
        }

        static Leak Compare(List<KeyValuePair<string, Value>> a, List<KeyValuePair<string, Value>> b)
        {
            int i = 0;
            while (i < a.Count && i < b.Count && a[i].Value.Equals(b[i].Value))
            {
                i++;
            }
            return i == a.Count && i == b.Count ? null : new Leak
            {
                Field = (i < a.Count ? a : b)[i].Key,
                Expected = i < a.Count ? a[i].Value.ToString() : "missing",
                Actual = i < b.Count ? b[i].Value.ToString() : "missing",
            };
        }

        static List<KeyValuePair<string, Value>> Everything(SimulationRun run)
        {
            List<KeyValuePair<string, Value>> values = run.Stepper.Values();
            values.Add(new KeyValuePair<string, Value>("score", new Value(Value.Kind.I64, run.State.Score)));
            values.Add(new KeyValuePair<string, Value>("ended", new Value(Value.Kind.Bool, run.State.Ended ? 1 : 0)));
            return values;
        }

        Leak Play(Device device, Func<int, List<KeyValuePair<string, Value>>, Leak> look)
        {
            UseDevice(device);
            var waiting = new Queue<TimedInput>(Events.OrderBy(e => e.Ms));
            int maxTicks = (int)(MaxSeconds * Game.Rate);
            using (var run = new SimulationRun(Game, Start, catchUpTicks: int.MaxValue))
            {
                Leak leak = look(0, Everything(run));
                for (int frame = 0; leak == null && !run.IsOver && run.State.Tick < maxTicks; frame++)
                {
                    long nowNs = Clock.FromSeconds(frame / device.Fps);
                    while (waiting.Count > 0 && Clock.FromSeconds(waiting.Peek().Ms / 1000) <= nowNs)
                    {
                        TimedInput next = waiting.Dequeue();
                        if (!run.Input(Clock.FromSeconds(next.Ms / 1000), next.Channel, next.Value))
                        {
                            throw new SamerunException("invalid", $"there is no channel {next.Channel}");
                        }
                    }
                    int due = Math.Min(run.Clock.Advance(nowNs), maxTicks - run.State.Tick);
                    for (; due > 0 && leak == null && run.Step(); due--)
                    {
                        leak = look(run.State.Tick, Everything(run));
                    }
                    Draw(run.State, device, run.Clock.Blend);
                }
                if (leak != null)
                {
                    leak.Device = device;
                    leak.Tick = run.State.Tick - 1;
                }
                return leak;
            }
        }
    }
}
