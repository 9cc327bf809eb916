using System;
using System.Collections.Generic;
using System.Globalization;
using System.Linq;
using System.Runtime.InteropServices;

namespace Samerun
{
    /// <summary>A button, or with steps an axis from -steps to steps.</summary>
    public struct InputDesc
    {
        public InputDesc(string name, int steps = 0)
        {
            Name = name;
            Steps = steps;
        }

        public string Name { get; }
        public int Steps { get; }
    }

    /// <summary>A parameter's value: a whole number, or fixed point.</summary>
    public struct Param
    {
        public Param(string name, long value) : this(name, value, false)
        {
        }

        public Param(string name, Fx value) : this(name, value.Raw, true)
        {
        }

        // An int would convert to either of the above.
        public Param(string name, int value) : this(name, value, false)
        {
        }

        internal Param(string name, long raw, bool isFx)
        {
            Name = name;
            Raw = raw;
            IsFx = isFx;
        }

        public string Name { get; }
        public long Raw { get; }
        public bool IsFx { get; }

        public override string ToString() =>
            IsFx ? Fx.FromRaw(Raw).ToString() : Raw.ToString(CultureInfo.InvariantCulture);
    }

    /// <summary>All that a run starts from.</summary>
    public sealed class Header
    {
        public string Game;
        public int Rules = 1, Rate = 60, Players = 1;
        public ulong Seed;
        public InputDesc[] Inputs = { };
        public Param[] Params = { };
        public byte[] Setup = { };

        /// <summary>The random stream of that name in this run.</summary>
        public Rng Stream(string name) => Rng.Stream(Seed, name);

        /// <summary>An input's index, which is the first player's channel.</summary>
        public int IndexOfInput(string name) => IndexOf(Inputs.Select(i => i.Name), name, "input");

        public long Param(string name) =>
            Params[IndexOf(Params.Select(p => p.Name), name, "parameter")].Raw;

        public Fx ParamFx(string name) => Fx.FromRaw(Param(name));

        internal static int IndexOf(IEnumerable<string> names, string name, string what)
        {
            List<string> all = names.ToList();
            return all.Contains(name)
                ? all.IndexOf(name)
                : throw new SamerunException(what == "parameter" ? "bad_param" : "invalid",
                    $"there is no {what} \"{name}\"; there are: {string.Join(", ", all.DefaultIfEmpty("none"))}");
        }

        internal static Header Read(IntPtr address)
        {
            var header = Marshal.PtrToStructure<Native.Header>(address);
            return new Header
            {
                Game = header.Game,
                Rules = (int)header.Rules,
                Rate = (int)header.Rate,
                Players = (int)header.Players,
                Seed = header.Seed,
                Inputs = header.Inputs.Take((int)header.InputCount)
                    .Select(i => new InputDesc(i.Name, i.Steps)).ToArray(),
                Params = header.Params.Take((int)header.ParamCount)
                    .Select(p => new Param(p.Name, p.Value, p.IsFx != 0)).ToArray(),
                Setup = header.Setup.ToArray(),
            };
        }

        /// <summary>Lends this as an sr_header.</summary>
        internal T Lend<T>(Func<IntPtr, T> use)
        {
            var inputs = Inputs.Select(i =>
                new Native.HeaderInput { Name = Native.Name(i.Name), Steps = i.Steps });
            var parameters = Params.Select(p =>
                new Native.Param { Name = Native.Name(p.Name), Value = p.Raw, IsFx = p.IsFx ? 1 : 0 });
            using (var setup = new Native.Pinned(Setup))
            using (var memory = new Native.Pinned(new byte[Native.SizeOf<Native.Header>()]))
            {
                var header = new Native.Header
                {
                    Size = Native.SizeOf<Native.Header>(),
                    Game = Native.Name(Game),
                    Rules = (uint)Rules,
                    Rate = (uint)Rate,
                    Players = (uint)Players,
                    Seed = Seed,
                    InputCount = (uint)Inputs.Length,
                    Inputs = Native.Padded(inputs.ToArray(), Native.MaxInputs, "inputs"),
                    ParamCount = (uint)Params.Length,
                    Params = Native.Padded(parameters.ToArray(), Native.MaxParams, "parameters"),
                    Setup = setup.Bytes,
                };
                Marshal.StructureToPtr(header, memory.Bytes.Data, false);
                return use(memory.Bytes.Data);
            }
        }
    }

    /// <summary>What a run is started with. Parameters are text, such as "21:9", and those that are
    /// left out take their defaults.</summary>
    public class Start
    {
        public ulong Seed;
        public Dictionary<string, string> Params = new Dictionary<string, string>();
        public byte[] Setup = { };
    }
}
