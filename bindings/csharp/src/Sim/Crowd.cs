using System;
using System.Runtime.InteropServices;

namespace Samerun
{
    /// <summary>Circles by the thousand, in the narrow columns of samerun/coord.h: positions and radii
    /// are rounded to 1/4096, and stay within ±500,000.</summary>
    public sealed class Crowd : IDigestible
    {
        const int CoordShift = 20, MaxSideCells = 4096;

        internal readonly int[] X, Y, Radii;
        readonly int[] carryX, carryY;
        readonly Scratch scratch = new Scratch();

        [StructLayout(LayoutKind.Sequential)]
        struct Desc
        {
            public uint Count;
            public IntPtr X, Y, Radius, CarryX, CarryY;
            public Box Area;
            public int Cell;
            public uint Passes;
        }

        public Crowd(int capacity)
        {
            X = new int[capacity];
            Y = new int[capacity];
            Radii = new int[capacity];
            carryX = new int[capacity];
            carryY = new int[capacity];
        }

        public int Count { get; private set; }
        public int Capacity => X.Length;

        /// <summary>A body's centre.</summary>
        public Vec this[int index]
        {
            get => new Vec(ToFx(X[Native.Below(index, Count)]), ToFx(Y[index]));
            set
            {
                X[Native.Below(index, Count)] = ToCoord(value.X);
                Y[index] = ToCoord(value.Y);
            }
        }

        public Fx Radius(int index) => ToFx(Radii[Native.Below(index, Count)]);

        /// <summary>Adds a body at index Count - 1. False if the crowd is full.</summary>
        public bool Add(Vec centre, Fx radius)
        {
            if (Count == Capacity)
            {
                return false;
            }
            Radii[Count++] = ToCoord(radius);
            this[Count - 1] = centre;
            return true;
        }

        /// <summary>The last body takes its place, as in a <see cref="Pool"/>. Returns where that one
        /// was, for Pool.FillGap.</summary>
        public int Remove(int index)
        {
            Native.Below(index, Count);
            int last = --Count;
            Pool.FillGap(X, index, last);
            Pool.FillGap(Y, index, last);
            Pool.FillGap(Radii, index, last);
            Pool.FillGap(carryX, index, last);
            Pool.FillGap(carryY, index, last);
            return last;
        }

        /// <summary>Pushes overlapping bodies in the area apart, as samerun/crowd.h defines it. The cell
        /// is the diameter of the largest common body.</summary>
        public void Separate(Box area, Fx cell, int passes = 2)
        {
            long columns = SideCells(area.Max.X - area.Min.X, cell), rows = SideCells(area.Max.Y - area.Min.Y, cell);
            Scratch.Arena arena = scratch.Take(69L * Capacity + 4 * (columns + 2) * (rows + 2) + 2048);
            using (Native.Pinned x = new Native.Pinned(X), y = new Native.Pinned(Y), radii = new Native.Pinned(Radii),
                                 pushX = new Native.Pinned(carryX), pushY = new Native.Pinned(carryY))
            {
                var desc = new Desc
                {
                    Count = (uint)Count,
                    X = x.Address,
                    Y = y.Address,
                    Radius = radii.Address,
                    CarryX = pushX.Address,
                    CarryY = pushY.Address,
                    Area = area,
                    Cell = ToCoord(cell),
                    Passes = unchecked((uint)passes),
                };
                if (sr_crowd_separate(ref desc, ref arena) == 0)
                {
                    throw new SamerunException("invalid",
                        $"a crowd's area is at most {MaxSideCells} cells a side, its cell from 0.0005 to 4096, " +
                        "and its passes at most 8");
                }
            }
            GC.KeepAlive(scratch);
        }

        public void AddTo(Digest digest)
        {
            digest.Add("count", Count);
            digest.Add("x", X, Count);
            digest.Add("y", Y, Count);
            digest.Add("radius", Radii, Count);
            digest.Add("carry_x", carryX, Count);
            digest.Add("carry_y", carryY, Count);
        }

        // C rounds the cell down by up to a thousandth, and an area may straddle two more.
        static long SideCells(Fx side, Fx cell) =>
            Fx.Clamp(side / ToFx(ToCoord(cell)), 0, MaxSideCells).FloorToInt() * 513L / 512 + 3;

        static Fx ToFx(int coord) => Fx.FromRaw((long)coord << CoordShift);

        /// <summary>To nearest, halves away from zero.</summary>
        static int ToCoord(Fx x)
        {
            const long most = (long)int.MaxValue << CoordShift, unit = 1L << CoordShift;
            long held = Math.Max(-most, Math.Min(x.Raw, most));
            return (int)((held + (held < 0 ? -unit / 2 : unit / 2)) / unit);
        }

        [DllImport(Native.Library, CallingConvention = Native.C)]
        static extern byte sr_crowd_separate(ref Desc crowd, ref Scratch.Arena scratch);
    }
}
