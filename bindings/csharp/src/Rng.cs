using System;
using System.Runtime.InteropServices;

namespace Samerun
{
    /// <summary>A random stream, with the bits of samerun/rng.h. It is a struct: keep it in a field
    /// that is not readonly and pass it by ref, or draws are made from a copy.</summary>
    [Serializable, StructLayout(LayoutKind.Sequential)]
    public struct Rng
    {
        public ulong Key, Draws;

        /// <summary>The stream of that name in a run.</summary>
        public static Rng Stream(ulong seed, string name) => sr_rng_stream(seed, Native.Utf8(name));

        public static ulong SeedFromText(string text) => sr_rng_seed_from_text(Native.Utf8(text));

        public static ulong SeedFromDate(int year, int month, int day) =>
            sr_rng_seed_from_date((uint)year, (uint)month, (uint)day);

        /// <summary>The seed of the UTC date at that Unix time.</summary>
        public static ulong SeedFromTime(long unixSeconds) => sr_rng_seed_from_time(unixSeconds);

        /// <summary>A fresh stream for one entity or position. It takes no draw.</summary>
        public Rng Keyed(ulong id) => sr_rng_keyed(ref this, id);
        public Rng Keyed(long x, long y) => sr_rng_keyed_xy(ref this, x, y);

        /// <summary>Takes the next draws out of this stream at once, as a stream for code whose
        /// appetite varies: a draw budget.</summary>
        public Rng Take(ulong draws)
        {
            Rng budget = this;
            Draws = unchecked(Draws + draws);
            return budget;
        }

        /// <summary>64 random bits. 1 draw.</summary>
        public ulong Next() => sr_rng_next(ref this);

        /// <summary>An integer in [0, bound). 1 draw.</summary>
        public uint Below(uint bound) => sr_rng_below(ref this, bound);

        /// <summary>An integer in [low, high], both ends included. 1 draw.</summary>
        public int Range(int low, int high) => sr_rng_range(ref this, low, high);

        /// <summary>The same for wide ranges. 2 draws.</summary>
        public long Range64(long low, long high) => sr_rng_range64(ref this, low, high);

        /// <summary>A number in [0, 1). 1 draw.</summary>
        public Fx NextFx() => Fx.FromRaw(sr_rng_fx(ref this));

        /// <summary>A number in [low, high). 2 draws.</summary>
        public Fx RangeFx(Fx low, Fx high) =>
            Fx.FromRaw(sr_rng_fx_range(ref this, low.Raw, high.Raw));

        /// <summary>1 draw.</summary>
        public bool Chance(Fx probability) => sr_rng_chance(ref this, probability.Raw) != 0;

        /// <summary>1 draw.</summary>
        public Vec UnitVec() => sr_rng_unit_vec(ref this);

        /// <summary>A point in a circle around the origin. 2 draws.</summary>
        public Vec InCircle(Fx radius) => sr_rng_in_circle(ref this, radius.Raw);

        /// <summary>An index, each as likely as its weight. 2 draws.</summary>
        public int Pick(uint[] weights) =>
            (int)sr_rng_pick(ref this, weights, (UIntPtr)weights.Length);

        /// <summary>One draw less than there are items.</summary>
        public void Shuffle<T>(T[] items)
        {
            for (int last = items.Length - 1; last > 0; last--)
            {
                uint other = Below((uint)last + 1);
                T item = items[last];
                items[last] = items[other];
                items[other] = item;
            }
        }

        [DllImport(Native.Library, CallingConvention = Native.C)]
        static extern Rng sr_rng_stream(ulong seed, byte[] name);
        [DllImport(Native.Library, CallingConvention = Native.C)]
        static extern ulong sr_rng_seed_from_text(byte[] text);
        [DllImport(Native.Library, CallingConvention = Native.C)]
        static extern ulong sr_rng_seed_from_date(uint year, uint month, uint day);
        [DllImport(Native.Library, CallingConvention = Native.C)]
        static extern ulong sr_rng_seed_from_time(long unixSeconds);
        [DllImport(Native.Library, CallingConvention = Native.C)]
        static extern Rng sr_rng_keyed(ref Rng rng, ulong id);
        [DllImport(Native.Library, CallingConvention = Native.C)]
        static extern Rng sr_rng_keyed_xy(ref Rng rng, long x, long y);
        [DllImport(Native.Library, CallingConvention = Native.C)]
        static extern ulong sr_rng_next(ref Rng rng);
        [DllImport(Native.Library, CallingConvention = Native.C)]
        static extern uint sr_rng_below(ref Rng rng, uint bound);
        [DllImport(Native.Library, CallingConvention = Native.C)]
        static extern int sr_rng_range(ref Rng rng, int low, int high);
        [DllImport(Native.Library, CallingConvention = Native.C)]
        static extern long sr_rng_range64(ref Rng rng, long low, long high);
        [DllImport(Native.Library, CallingConvention = Native.C)]
        static extern long sr_rng_fx(ref Rng rng);
        [DllImport(Native.Library, CallingConvention = Native.C)]
        static extern long sr_rng_fx_range(ref Rng rng, long low, long high);
        [DllImport(Native.Library, CallingConvention = Native.C)]
        static extern byte sr_rng_chance(ref Rng rng, long probability);
        [DllImport(Native.Library, CallingConvention = Native.C)]
        static extern Vec sr_rng_unit_vec(ref Rng rng);
        [DllImport(Native.Library, CallingConvention = Native.C)]
        static extern Vec sr_rng_in_circle(ref Rng rng, long radius);
        [DllImport(Native.Library, CallingConvention = Native.C)]
        static extern UIntPtr sr_rng_pick(ref Rng rng, uint[] weights, UIntPtr count);
    }
}
