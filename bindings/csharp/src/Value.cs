using System;
using System.Runtime.InteropServices;

namespace Samerun
{
    /// <summary>One number of a state, of whatever type.</summary>
    public struct Value : IEquatable<Value>
    {
        const int TextSize = 48;

        internal enum Kind
        {
            Bool = 1, U8 = 3, I32 = 6, U32 = 7, I64 = 8, U64 = 9, Fx = 10, F32 = 11, F64 = 12,
        }

        [StructLayout(LayoutKind.Sequential)]
        internal struct Layout
        {
            public IntPtr Path;
            public Kind Type;
            public long Bits;
        }

        Layout value;

        internal Value(Kind type, long bits)
        {
            value = new Layout { Type = type, Bits = bits };
        }

        public double ToDouble() => sr_value_to_double(ref value);

        /// <summary>Exact for an integer; anything else is rounded down, and a NaN is 0.</summary>
        public long ToLong() => sr_value_floor(ref value);

        /// <summary>Exact for fixed point.</summary>
        public Fx ToFx() => value.Type == Kind.Fx ? Fx.FromRaw(value.Bits) : (Fx)ToDouble();

        public override string ToString()
        {
            var text = new byte[TextSize];
            sr_value_format(ref value, text);
            return Native.Text(text);
        }

        public bool Equals(Value other) =>
            value.Type == other.value.Type &&
            (value.Bits == other.value.Bits ||
             (double.IsNaN(ToDouble()) && double.IsNaN(other.ToDouble())));

        public override bool Equals(object other) => other is Value v && Equals(v);
        public override int GetHashCode() => ToLong().GetHashCode();

        [DllImport(Native.Library, CallingConvention = Native.C)]
        static extern double sr_value_to_double(ref Layout value);
        [DllImport(Native.Library, CallingConvention = Native.C)]
        static extern long sr_value_floor(ref Layout value);
        [DllImport(Native.Library, CallingConvention = Native.C)]
        static extern IntPtr sr_value_format(ref Layout value, [Out] byte[] text);
    }
}
