using System;
using System.Collections.Generic;
using System.Runtime.InteropServices;

namespace Samerun
{
    /// <summary>A part of a state that adds its own values to a digest.</summary>
    public interface IDigestible
    {
        void AddTo(Digest digest);
    }

    /// <summary>The hash of a tick, from named values: what a C schema of the same types gives.
    /// Names are not hashed; they are what stats and <see cref="LeakCheck"/> call the values.</summary>
    public sealed class Digest : IDisposable
    {
        readonly Handle handle = new Handle(sr_digest_create(), sr_digest_destroy);
        readonly Stack<string> prefixes = new Stack<string>();

        /// <summary>While this is set, values go to it and are not hashed.</summary>
        internal List<KeyValuePair<string, Value>> Listing;

        [StructLayout(LayoutKind.Explicit)]
        struct FloatBits
        {
            [FieldOffset(0)] public float Real;
            [FieldOffset(0)] public uint Bits;
        }

        public void Add(string name, bool value) => Add(name, Value.Kind.Bool, value ? 1 : 0);
        public void Add(string name, int value) => Add(name, Value.Kind.I32, value);
        public void Add(string name, uint value) => Add(name, Value.Kind.U32, value);
        public void Add(string name, long value) => Add(name, Value.Kind.I64, value);
        public void Add(string name, ulong value) => Add(name, Value.Kind.U64, unchecked((long)value));
        public void Add(string name, Fx value) => Add(name, Value.Kind.Fx, value.Raw);

        public void Add(string name, float value) =>
            Add(name, Value.Kind.F32, new FloatBits { Real = value }.Bits);

        public void Add(string name, double value) =>
            Add(name, Value.Kind.F64, BitConverter.DoubleToInt64Bits(value));

        public void Add(string name, Vec value)
        {
            Push(name);
            Add("x", value.X);
            Add("y", value.Y);
            Pop();
        }

        public void Add(string name, Rng value)
        {
            Push(name);
            Add("key", value.Key);
            Add("draws", value.Draws);
            Pop();
        }

        /// <summary>Adds the first values of a column at once. Add a count that varies first.</summary>
        public void Add(string name, byte[] column, int count) =>
            AddColumn(name, Value.Kind.U8, column, count, value => value);

        public void Add(string name, int[] column, int count) =>
            AddColumn(name, Value.Kind.I32, column, count, value => value);

        public void Add(string name, long[] column, int count) =>
            AddColumn(name, Value.Kind.I64, column, count, value => value);

        public void Add(string name, Fx[] column, int count) =>
            AddColumn(name, Value.Kind.Fx, column, count, value => value.Raw);

        /// <summary>Adds the values of a part, such as a timer or a pool, as "name.…".</summary>
        public void Add<T>(string name, T part) where T : IDigestible
        {
            Push(name);
            part.AddTo(this);
            Pop();
        }

        /// <summary>Values until the matching <see cref="Pop"/> are called "name[index].…", or
        /// "name.…" without an index.</summary>
        public void Push(string name, int index = -1)
        {
            if (Listing != null)
            {
                prefixes.Push(PathOf(name) + (index < 0 ? "." : $"[{index}]."));
            }
        }

        public void Pop()
        {
            if (prefixes.Count > 0)
            {
                prefixes.Pop();
            }
        }

        /// <summary>Returns the tick's hash, and empties the digest for the next tick.</summary>
        public ulong Finish(long score, bool ended) =>
            sr_digest_finish(handle, score, (byte)(ended ? 1 : 0));

        public void Dispose() => handle.Dispose();

        string PathOf(string name) => prefixes.Count > 0 ? prefixes.Peek() + name : name;

        // Every CPU that .NET games run on is little-endian, so a narrow value lies at the start.
        void Add(string name, Value.Kind type, long bits)
        {
            if (Listing == null)
            {
                sr_digest_value(handle, IntPtr.Zero, type, ref bits);
            }
            else
            {
                Listing.Add(new KeyValuePair<string, Value>(PathOf(name), new Value(type, bits)));
            }
        }

        void AddColumn<T>(string name, Value.Kind type, T[] column, int count, Func<T, long> bitsOf)
        {
            Native.Below(count, column.Length + 1);
            if (Listing == null)
            {
                using (var values = new Native.Pinned(column))
                {
                    sr_digest_array(handle, IntPtr.Zero, type, values.Address, (UIntPtr)count);
                }
                return;
            }
            for (int i = 0; i < count; i++)
            {
                Add($"{name}[{i}]", type, bitsOf(column[i]));
            }
        }

        [DllImport(Native.Library, CallingConvention = Native.C)]
        static extern void sr_digest_array(
            Handle digest, IntPtr name, Value.Kind type, IntPtr values, UIntPtr count);
        [DllImport(Native.Library, CallingConvention = Native.C)]
        static extern IntPtr sr_digest_create();
        [DllImport(Native.Library, CallingConvention = Native.C)]
        static extern void sr_digest_destroy(IntPtr digest);
        [DllImport(Native.Library, CallingConvention = Native.C)]
        static extern void sr_digest_value(
            Handle digest, IntPtr name, Value.Kind type, ref long value);
        [DllImport(Native.Library, CallingConvention = Native.C)]
        static extern ulong sr_digest_finish(Handle digest, long score, byte ended);
    }
}
