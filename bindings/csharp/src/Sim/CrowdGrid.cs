using System;
using System.Runtime.InteropServices;

namespace Samerun
{
    /// <summary>A body that a query found.</summary>
    [StructLayout(LayoutKind.Sequential, Size = 16)]
    public struct Found
    {
        /// <summary>A distance or a time, by the query; 0 for an overlap.</summary>
        public Fx Value;

        public int Index;
    }

    /// <summary>Finds a crowd's bodies by place, as samerun/grid.h defines it. Build it in each tick
    /// that asks, so that it is no part of the state. Each query fills as much of its array as it can,
    /// and returns how many it found.</summary>
    public sealed class CrowdGrid
    {
        readonly Scratch scratch = new Scratch();
        IntPtr grid;

        [StructLayout(LayoutKind.Sequential)]
        struct Bodies
        {
            public uint Count;
            public IntPtr X, Y, Radius;
        }

        /// <summary>Copies the bodies. Those outside the area are still found, more slowly.</summary>
        public void Build(Crowd crowd, Box area)
        {
            Scratch.Arena arena = scratch.Take(24L * crowd.Capacity + 1024);
            using (Native.Pinned x = new Native.Pinned(crowd.X), y = new Native.Pinned(crowd.Y),
                                 radii = new Native.Pinned(crowd.Radii))
            {
                var bodies = new Bodies { Count = (uint)crowd.Count, X = x.Address, Y = y.Address, Radius = radii.Address };
                grid = sr_grid_build(ref bodies, area, ref arena);
            }
            GC.KeepAlive(scratch);
        }

        /// <summary>The bodies that overlap a shape, by index.</summary>
        public int Overlap(Shape shape, Found[] found)
        {
            using (var room = new Native.Pinned(found))
            {
                return Counted(sr_grid_overlap(grid, ref shape, room.Address, (uint)found.Length));
            }
        }

        /// <summary>The bodies whose centres are in range, the nearest first.</summary>
        public int Nearest(Vec point, Fx range, Found[] found)
        {
            using (var room = new Native.Pinned(found))
            {
                return Counted(sr_grid_nearest(grid, point, range.Raw, room.Address, (uint)found.Length));
            }
        }

        /// <summary>The bodies that a moving shape meets, the earliest first. A ray is a circle of
        /// radius 0.</summary>
        public int Sweep(Shape shape, Vec motion, Found[] found)
        {
            using (var room = new Native.Pinned(found))
            {
                return Counted(sr_grid_sweep(grid, ref shape, motion, room.Address, (uint)found.Length));
            }
        }

        int Counted(uint count)
        {
            GC.KeepAlive(scratch);
            return (int)count;
        }

        [DllImport(Native.Library, CallingConvention = Native.C)]
        static extern IntPtr sr_grid_build(ref Bodies bodies, Box area, ref Scratch.Arena scratch);
        [DllImport(Native.Library, CallingConvention = Native.C)]
        static extern uint sr_grid_overlap(IntPtr grid, ref Shape shape, IntPtr found, uint capacity);
        [DllImport(Native.Library, CallingConvention = Native.C)]
        static extern uint sr_grid_nearest(IntPtr grid, Vec point, long range, IntPtr found, uint capacity);
        [DllImport(Native.Library, CallingConvention = Native.C)]
        static extern uint sr_grid_sweep(IntPtr grid, ref Shape shape, Vec motion, IntPtr found, uint capacity);
    }
}
