using System;
using System.Collections.Generic;
using System.Linq;
using System.Runtime.InteropServices;

namespace Samerun
{
    /// <summary>Steps and hashes a simulation, in the default FPU mode.</summary>
    sealed class Stepper : IDisposable
    {
        readonly SimulationGame game;
        readonly Digest digest = new Digest();

        public Stepper(SimulationGame game, Header header)
        {
            this.game = game;
            sr_fpu_enter(out long guard);
            try
            {
                State = game.Create(header);
            }
            finally
            {
                sr_fpu_leave(ref guard);
            }
        }

        public Simulation State { get; }

        public ulong Hash()
        {
            State.AddTo(digest);
            return digest.Finish(State.Score, State.Ended);
        }

        public ulong Step(Inputs inputs)
        {
            sr_fpu_enter(out long guard);
            try
            {
                State.Step(inputs);
                State.Tick++;
                return Hash();
            }
            finally
            {
                sr_fpu_leave(ref guard);
            }
        }

        public List<KeyValuePair<string, Value>> Values()
        {
            var values = digest.Listing = new List<KeyValuePair<string, Value>>();
            State.AddTo(digest);
            digest.Listing = null;
            return values;
        }

        public Result Result()
        {
            List<KeyValuePair<string, Value>> values = Values();
            var names = values.Select(value => value.Key);
            return new Result
            {
                Score = State.Score,
                Ended = State.Ended,
                Stats = game.Stats.ToDictionary(name => name,
                    name => values[Header.IndexOf(names, name, "digest value")].Value.ToLong()),
            };
        }

        public void Dispose() => digest.Dispose();

        [DllImport(Native.Library, CallingConvention = Native.C)]
        static extern uint sr_fpu_enter(out long guard);
        [DllImport(Native.Library, CallingConvention = Native.C)]
        static extern uint sr_fpu_leave(ref long guard);
    }
}
