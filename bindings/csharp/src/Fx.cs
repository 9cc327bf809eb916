using System;
using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;

namespace Samerun
{
    /// <summary>Q32.32 fixed point, with the bits of samerun/fx.h, which defines each function.
    /// Results are correctly rounded, and saturate. Angles are in radians. Arithmetic is managed
    /// code; roots, angles and powers call the library.</summary>
    [Serializable, StructLayout(LayoutKind.Sequential)]
    public partial struct Fx : IEquatable<Fx>, IComparable<Fx>
    {
        const int FractionBits = 32, TextSize = 24;

        /// <summary>The number times 2^32.</summary>
        public long Raw;

        public static Fx Zero => FromRaw(0);
        public static Fx One => FromRaw(1L << FractionBits);
        public static Fx Epsilon => FromRaw(1);
        public static Fx MaxValue => FromRaw(long.MaxValue);
        public static Fx MinValue => FromRaw(-long.MaxValue);
        public static Fx Pi => FromRaw(13493037705);
        public static Fx HalfPi => FromRaw(6746518852);
        public static Fx Tau => FromRaw(26986075409);

        Fx(long raw)
        {
            Raw = raw;
        }

        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        public static Fx FromRaw(long raw) => new Fx(raw);

        /// <summary>The quotient of two integers, such as Ratio(1, 60).</summary>
        public static Fx Ratio(long a, long b) => FromRaw(a) / FromRaw(b);

        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        public static implicit operator Fx(int whole) =>
            new Fx(whole == int.MinValue ? -long.MaxValue : (long)whole << FractionBits);

        public static explicit operator Fx(long whole) =>
            whole > int.MaxValue ? MaxValue : (int)Math.Max(whole, int.MinValue);

        /// <summary>Only as portable as the arithmetic that made the double.</summary>
        public static explicit operator Fx(double x) => FromRaw(sr_fx_from_double(x));

        public static explicit operator double(Fx x) => x.Raw * (1.0 / (1L << FractionBits));
        public static explicit operator float(Fx x) => (float)(double)x;

        /// <summary>The greatest integer that is not above this.</summary>
        public int FloorToInt() => (int)(Raw >> FractionBits);

        /// <summary>Reads a decimal such as "-9.81" exactly, whatever the culture.</summary>
        public static bool TryParse(string text, out Fx x)
        {
            x = Zero;
            return text.IndexOf('\0') < 0 && sr_fx_parse(Native.Utf8(text), ref x.Raw) != 0;
        }

        public static Fx Parse(string text) =>
            TryParse(text, out Fx x) ? x : throw new FormatException($"\"{text}\" is no Fx");

        /// <summary>The shortest decimal that parses back to this.</summary>
        public override string ToString()
        {
            var text = new byte[TextSize];
            sr_fx_format(Raw, text);
            return Native.Text(text);
        }

        public bool Equals(Fx other) => Raw == other.Raw;
        public override bool Equals(object other) => other is Fx x && Equals(x);
        public override int GetHashCode() => Raw.GetHashCode();
        public int CompareTo(Fx other) => Raw.CompareTo(other.Raw);
        public static bool operator ==(Fx a, Fx b) => a.Raw == b.Raw;
        public static bool operator !=(Fx a, Fx b) => a.Raw != b.Raw;
        public static bool operator <(Fx a, Fx b) => a.Raw < b.Raw;
        public static bool operator >(Fx a, Fx b) => a.Raw > b.Raw;
        public static bool operator <=(Fx a, Fx b) => a.Raw <= b.Raw;
        public static bool operator >=(Fx a, Fx b) => a.Raw >= b.Raw;

        /// <summary>a × b / c with one rounding.</summary>
        public static Fx MulDiv(Fx a, Fx b, Fx c) => FromRaw(sr_fx_muldiv(a.Raw, b.Raw, c.Raw));

        public static Fx Lerp(Fx a, Fx b, Fx t) => FromRaw(sr_fx_lerp(a.Raw, b.Raw, t.Raw));
        public static Fx SmoothStep(Fx from, Fx to, Fx x) =>
            FromRaw(sr_fx_smoothstep(from.Raw, to.Raw, x.Raw));
        public static Fx Sqrt(Fx x) => FromRaw(sr_fx_sqrt(x.Raw));
        public static Fx Hypot(Fx x, Fx y) => FromRaw(sr_fx_hypot(x.Raw, y.Raw));
        public static Fx Sin(Fx angle) => FromRaw(sr_fx_sin(angle.Raw));
        public static Fx Cos(Fx angle) => FromRaw(sr_fx_cos(angle.Raw));
        public static Fx Tan(Fx angle) => FromRaw(sr_fx_tan(angle.Raw));
        public static Fx Asin(Fx x) => FromRaw(sr_fx_asin(x.Raw));
        public static Fx Acos(Fx x) => FromRaw(sr_fx_acos(x.Raw));
        public static Fx Atan2(Fx y, Fx x) => FromRaw(sr_fx_atan2(y.Raw, x.Raw));
        public static Fx Exp(Fx x) => FromRaw(sr_fx_exp(x.Raw));
        public static Fx Log(Fx x) => FromRaw(sr_fx_log(x.Raw));
        public static Fx Pow(Fx x, Fx y) => FromRaw(sr_fx_pow(x.Raw, y.Raw));

        public static void SinCos(Fx angle, out Fx sine, out Fx cosine) =>
            sr_fx_sincos(angle.Raw, out sine.Raw, out cosine.Raw);

        [DllImport(Native.Library, CallingConvention = Native.C)]
        static extern long sr_fx_muldiv(long a, long b, long c);
        [DllImport(Native.Library, CallingConvention = Native.C)]
        static extern long sr_fx_lerp(long a, long b, long t);
        [DllImport(Native.Library, CallingConvention = Native.C)]
        static extern long sr_fx_smoothstep(long from, long to, long x);
        [DllImport(Native.Library, CallingConvention = Native.C)]
        static extern long sr_fx_sqrt(long x);
        [DllImport(Native.Library, CallingConvention = Native.C)]
        static extern long sr_fx_hypot(long x, long y);
        [DllImport(Native.Library, CallingConvention = Native.C)]
        static extern long sr_fx_sin(long angle);
        [DllImport(Native.Library, CallingConvention = Native.C)]
        static extern long sr_fx_cos(long angle);
        [DllImport(Native.Library, CallingConvention = Native.C)]
        static extern long sr_fx_tan(long angle);
        [DllImport(Native.Library, CallingConvention = Native.C)]
        static extern long sr_fx_asin(long x);
        [DllImport(Native.Library, CallingConvention = Native.C)]
        static extern long sr_fx_acos(long x);
        [DllImport(Native.Library, CallingConvention = Native.C)]
        static extern long sr_fx_atan2(long y, long x);
        [DllImport(Native.Library, CallingConvention = Native.C)]
        static extern long sr_fx_exp(long x);
        [DllImport(Native.Library, CallingConvention = Native.C)]
        static extern long sr_fx_log(long x);
        [DllImport(Native.Library, CallingConvention = Native.C)]
        static extern long sr_fx_pow(long x, long y);
        [DllImport(Native.Library, CallingConvention = Native.C)]
        static extern void sr_fx_sincos(long angle, out long sine, out long cosine);
        [DllImport(Native.Library, CallingConvention = Native.C)]
        static extern long sr_fx_from_double(double x);
        [DllImport(Native.Library, CallingConvention = Native.C)]
        static extern byte sr_fx_parse(byte[] text, ref long x);
        [DllImport(Native.Library, CallingConvention = Native.C)]
        static extern UIntPtr sr_fx_format(long x, [Out] byte[] text);
    }
}
