using System.Runtime.CompilerServices;

namespace Samerun
{
    // What costs less than a call into C. Each gives the bits of its function in samerun/fx.h.
    public partial struct Fx
    {
        const long Half = 1L << (FractionBits - 1), FractionMask = (1L << FractionBits) - 1;

        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        public static Fx operator +(Fx a, Fx b)
        {
            long x = a.Raw, y = b.Raw, sum = unchecked(x + y);
            bool overflows = ((x ^ sum) & (y ^ sum)) < 0 || sum == long.MinValue;
            return new Fx(overflows ? Limit((x | y) < 0) : sum);
        }

        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        public static Fx operator -(Fx a, Fx b)
        {
            long x = a.Raw, y = b.Raw, difference = unchecked(x - y);
            bool overflows = ((x ^ y) & (x ^ difference)) < 0 || difference == long.MinValue;
            return new Fx(overflows ? Limit(x < y) : difference);
        }

        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        public static Fx operator -(Fx x) => new Fx(x.Raw == long.MinValue ? long.MaxValue : -x.Raw);

        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        public static Fx operator *(Fx a, Fx b)
        {
            unchecked
            {
                long x = a.Raw, y = b.Raw, xWhole = x >> FractionBits, yWhole = y >> FractionBits;
                ulong low = (ulong)(uint)x * (uint)y + Half;
                long product = xWhole * y + (uint)x * yWhole + (long)(low >> FractionBits);
                // The product is at most four times the first, unless a factor lies in [0, 1).
                if ((ulong)(xWhole * yWhole + 0x10000000) > 0x1fffffff || (uint)low == 0)
                {
                    product = LargeOrTiedProduct(x, y);
                }
                a.Raw = product; // Mono takes longer over a new struct.
                return a;
            }
        }

        /// <summary>Division by zero saturates by the sign of a, and 0 / 0 is 0.</summary>
        public static Fx operator /(Fx a, Fx b)
        {
            unchecked
            {
                if (b.Raw == 0)
                {
                    return new Fx(a.Raw == 0 ? 0 : Limit(a.Raw < 0));
                }
                bool negative = (a.Raw ^ b.Raw) < 0;
                ulong dividend = Magnitude(a.Raw), divisor = Magnitude(b.Raw);
                // A guess from doubles is far less than 0.5 out while it is below 2^48.
                ulong whole = dividend >> 16 < divisor ? 0 : dividend / divisor;
                if (whole > int.MaxValue)
                {
                    return new Fx(Limit(negative));
                }
                dividend -= whole * divisor;
                double guess = (double)dividend / divisor * (1L << FractionBits);
                ulong quotient = guess > 0.5 ? (ulong)(long)(guess - 0.5) : 0;
                // So this is the true quotient's floor or one less, and the rest fits 64 bits.
                ulong rest = (dividend << FractionBits) - quotient * divisor;
                if (rest >= divisor)
                {
                    quotient++;
                    rest -= divisor;
                }
                quotient += 2 * rest + (quotient & 1) > divisor ? 1UL : 0;
                return new Fx(Saturated(negative, (whole << FractionBits) + quotient));
            }
        }

        /// <summary>Has the sign of b, unlike C#'s %: Mod(-1, 3) is 2.</summary>
        public static Fx Mod(Fx a, Fx b)
        {
            long rest = b.Raw == 0 || b.Raw == -1 ? 0 : a.Raw % b.Raw;
            return new Fx(rest != 0 && (rest ^ b.Raw) < 0 ? rest + b.Raw : rest);
        }

        /// <summary>Halves round away from zero.</summary>
        public static Fx Round(Fx x) => Whole(x.Raw, Half);

        public static Fx Floor(Fx x) => Whole(x.Raw, x.Raw < 0 ? FractionMask : 0);
        public static Fx Ceiling(Fx x) => Whole(x.Raw, x.Raw < 0 ? 0 : FractionMask);
        public static Fx Abs(Fx x) => x.Raw < 0 ? -x : x;
        public static Fx Min(Fx a, Fx b) => a.Raw < b.Raw ? a : b;
        public static Fx Max(Fx a, Fx b) => a.Raw > b.Raw ? a : b;

        /// <summary>If the bounds cross, low wins.</summary>
        public static Fx Clamp(Fx x, Fx low, Fx high) => Max(Min(x, high), low);

        static long Limit(bool negative) => negative ? -long.MaxValue : long.MaxValue;

        static ulong Magnitude(long x) => unchecked((ulong)(x < 0 ? -x : x));

        static long Saturated(bool negative, ulong magnitude) =>
            magnitude > long.MaxValue ? Limit(negative) : negative ? -(long)magnitude : (long)magnitude;

        static Fx Whole(long x, long outwards) =>
            new Fx(Saturated(x < 0, (Magnitude(x) + (ulong)outwards) >> FractionBits << FractionBits));

        static long LargeOrTiedProduct(long x, long y)
        {
            unchecked
            {
                ulong a = Magnitude(x), b = Magnitude(y);
                ulong aWhole = a >> FractionBits, aFraction = a & FractionMask;
                ulong bWhole = b >> FractionBits, bFraction = b & FractionMask;
                ulong low = aFraction * bFraction;
                ulong middle = aWhole * bFraction + aFraction * bWhole + (low >> FractionBits);
                middle += ((low & FractionMask) + (middle & 1) + (Half - 1)) >> FractionBits;
                ulong whole = aWhole * bWhole + (middle >> FractionBits);
                return whole > int.MaxValue
                    ? Limit((x ^ y) < 0)
                    : Saturated((x ^ y) < 0, whole << FractionBits | middle & FractionMask);
            }
        }
    }
}
