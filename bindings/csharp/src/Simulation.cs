using System;
using System.Collections.Generic;
using System.Linq;
using System.Runtime.InteropServices;

namespace Samerun
{
    /// <summary>One run's state of a game that is written in C#.</summary>
    public abstract class Simulation
    {
        public long Score { get; protected set; }

        /// <summary>Set it to make this tick the run's last.</summary>
        public bool Ended { get; protected set; }

        /// <summary>The number of ticks that have run.</summary>
        public int Tick { get; internal set; }

        /// <summary>Runs one tick, from nothing but the inputs and its own fields.</summary>
        public abstract void Step(Inputs inputs);

        /// <summary>Adds every value that outlives a tick, always in the same order.</summary>
        public abstract void AddTo(Digest digest);
    }

    /// <summary>A parameter's default, which must never change, and its range.</summary>
    public sealed class ParamRange
    {
        internal readonly Param Preset, Min, Max;

        public ParamRange(string name, int preset, int min, int max)
        {
            Preset = new Param(name, preset);
            Min = new Param(name, min);
            Max = new Param(name, max);
        }

        public ParamRange(string name, Fx preset, Fx min, Fx max)
        {
            Preset = new Param(name, preset);
            Min = new Param(name, min);
            Max = new Param(name, max);
        }

        internal Param Parse(string text)
        {
            if (sr_param_parse_value(Native.Utf8(text), Preset.IsFx ? 1 : 0, out long raw) == 0 ||
                raw < Min.Raw || raw > Max.Raw)
            {
                throw new SamerunException("bad_param",
                    $"{Preset.Name} must be a number from {Min} to {Max}, not \"{text}\"");
            }
            return new Param(Preset.Name, raw, Preset.IsFx);
        }

        [DllImport(Native.Library, CallingConvention = Native.C)]
        static extern byte sr_param_parse_value(byte[] text, int isFx, out long value);
    }

    /// <summary>A game that is written in C#.</summary>
    public sealed class SimulationGame
    {
        public string Name;

        /// <summary>Raise the rules version with every change of behaviour.</summary>
        public int Rules = 1, Rate = 60, Players = 1;

        public InputDesc[] Inputs = { };
        public ParamRange[] Params = { };

        /// <summary>The names of digest values that a result shows, rounded down.</summary>
        public string[] Stats = { };

        /// <summary>Makes the state before the first tick.</summary>
        public Func<Header, Simulation> Create;

        /// <summary>Runs a replay again. What the simulation throws is the reason "trap".</summary>
        public Verdict Verify(byte[] replay)
        {
            try
            {
                using (var player = new Player(replay))
                using (var stepper = new Stepper(this, HeaderOf(player)))
                {
                    bool agrees = player.Start(stepper.Hash());
                    while (agrees && !stepper.State.Ended && player.Next(out Inputs inputs))
                    {
                        agrees = player.Commit(stepper.Step(inputs));
                    }
                    return player.Judge(stepper.Result());
                }
            }
            catch (SamerunException failure)
            {
                return new Verdict { Reason = failure.Reason, Message = failure.Message };
            }
            catch (Exception failure) when (!(failure is TypeLoadException ||
                                              failure is OutOfMemoryException))
            {
                return new Verdict { Reason = "trap", Message = failure.Message };
            }
        }

        /// <summary>What a playback starts from: the replay's header, checked against this game and
        /// with the defaults of parameters that came later.</summary>
        public Header HeaderOf(Player player)
        {
            Header recorded = player.Header;
            player.CheckMadeWith(HeaderOf(new Start()));
            var values = recorded.Params.ToDictionary(p => p.Name, p => p.ToString());
            return HeaderOf(new Start { Seed = recorded.Seed, Params = values, Setup = recorded.Setup });
        }

        internal Header HeaderOf(Start start)
        {
            Param[] values = Params.Select(range => range.Preset).ToArray();
            foreach (KeyValuePair<string, string> given in start.Params)
            {
                int index = Header.IndexOf(values.Select(p => p.Name), given.Key, "parameter");
                values[index] = Params[index].Parse(given.Value);
            }
            return new Header
            {
                Game = Name,
                Rules = Rules,
                Rate = Rate,
                Players = Players,
                Seed = start.Seed,
                Inputs = Inputs,
                Params = values,
                Setup = start.Setup,
            };
        }
    }
}
