using System;
using System.Runtime.InteropServices;

namespace Samerun
{
    /// <summary>A grid around a target, in which each cell knows its way there past the obstacles;
    /// samerun/flow.h defines it.</summary>
    public sealed class FlowField : IDigestible
    {
        readonly byte[] cells;
        readonly Scratch scratch = new Scratch();
        Flow flow;

        [StructLayout(LayoutKind.Sequential)]
        struct Flow
        {
            public long CellSize, Left, Top;
            public uint Columns, Rows;
            public byte IsSolved;
        }

        /// <summary>A field that reaches at least that far from its target.</summary>
        public FlowField(Vec halfSize, Fx cellSize)
        {
            cells = new byte[sr_flow_init(ref flow, halfSize, cellSize.Raw, int.MaxValue)];
            if (cells.Length == 0)
            {
                throw new SamerunException("invalid", "a flow field has from 1 to 1023 cells a side");
            }
        }

        /// <summary>Call each tick. It solves the field anew when the target has changed cells, with
        /// the obstacles grown by the clearance.</summary>
        public void Follow(Vec target, Shape[] obstacles, Fx clearance = default(Fx))
        {
            using (var all = new Native.Pinned(cells))
            {
                if (sr_flow_follow(ref flow, all.Address, target) == 0)
                {
                    return;
                }
                for (int i = 0; i < obstacles.Length; i++)
                {
                    Shape grown = obstacles[i];
                    grown.Radius += clearance;
                    sr_flow_block(ref flow, all.Address, ref grown);
                }
                Scratch.Arena arena = scratch.Take(13L * (flow.Columns + 2) * (flow.Rows + 2) + 256);
                sr_flow_solve(ref flow, all.Address, ref arena);
            }
            GC.KeepAlive(scratch);
        }

        /// <summary>Has the next Follow solve the field anew. Call it when the obstacles change.</summary>
        public void Invalidate() => flow.IsSolved = 0;

        /// <summary>Which way to go from there, with length 1.</summary>
        public Vec Direction(Vec at, Vec target) => sr_flow_direction(ref flow, cells, at, target);

        public void AddTo(Digest digest)
        {
            digest.Add("left", flow.Left);
            digest.Add("top", flow.Top);
            digest.Add("is_solved", flow.IsSolved != 0);
            digest.Add("cells", cells, cells.Length);
        }

        [DllImport(Native.Library, CallingConvention = Native.C)]
        static extern uint sr_flow_init(ref Flow flow, Vec halfSize, long cellSize, uint capacity);
        [DllImport(Native.Library, CallingConvention = Native.C)]
        static extern byte sr_flow_follow(ref Flow flow, IntPtr cells, Vec target);
        [DllImport(Native.Library, CallingConvention = Native.C)]
        static extern void sr_flow_block(ref Flow flow, IntPtr cells, ref Shape obstacle);
        [DllImport(Native.Library, CallingConvention = Native.C)]
        static extern byte sr_flow_solve(ref Flow flow, IntPtr cells, ref Scratch.Arena scratch);
        [DllImport(Native.Library, CallingConvention = Native.C)]
        static extern Vec sr_flow_direction(ref Flow flow, byte[] cells, Vec at, Vec target);
    }
}
