using System;
using System.Runtime.InteropServices;

namespace Samerun
{
    /// <summary>An upright rectangle. Its edges count as inside.</summary>
    [Serializable, StructLayout(LayoutKind.Sequential)]
    public struct Box
    {
        public Vec Min, Max;

        public Box(Vec min, Vec max)
        {
            Min = min;
            Max = max;
        }

        public static Box Around(Vec centre, Vec halfSize) => sr_box_around(centre, halfSize);
        public Box Grow(Fx margin) => sr_box_grow(this, margin.Raw);
        public bool Contains(Vec point) => sr_box_contains(this, point) != 0;
        public bool Touches(Box other) => sr_box_touches(this, other) != 0;

        [DllImport(Native.Library, CallingConvention = Native.C)]
        static extern Box sr_box_around(Vec centre, Vec halfSize);
        [DllImport(Native.Library, CallingConvention = Native.C)]
        static extern Box sr_box_grow(Box box, long margin);
        [DllImport(Native.Library, CallingConvention = Native.C)]
        static extern byte sr_box_contains(Box box, Vec point);
        [DllImport(Native.Library, CallingConvention = Native.C)]
        static extern byte sr_box_touches(Box first, Box second);
    }

    /// <summary>Moving the first shape by Normal × Depth just parts it from the second.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public struct Contact
    {
        public Vec Normal;
        public Fx Depth;
    }

    /// <summary>The share of a motion that is made before a hit, and the way out of what was hit.
    /// </summary>
    [StructLayout(LayoutKind.Sequential)]
    public struct Hit
    {
        public Fx Time;
        public Vec Normal;
    }

    /// <summary>A circle, box or capsule, and its collisions: samerun/collide.h defines each.</summary>
    [Serializable, StructLayout(LayoutKind.Sequential)]
    public struct Shape : IDigestible
    {
        public Vec A, B;
        public Fx Radius;
        long kind;

        public static Shape Circle(Vec centre, Fx radius) => sr_collider_circle(centre, radius.Raw);
        public static Shape Of(Box box) => sr_collider_box(box);
        public static Shape Segment(Vec from, Vec to, Fx radius) => sr_collider_segment(from, to, radius.Raw);

        public Box Bounds => sr_collider_bounds(ref this);
        public Shape Moved(Vec offset) => sr_collider_moved(ref this, offset);

        /// <summary>The distance between the two; where they overlap, minus the depth.</summary>
        public Fx Gap(Shape other) => Fx.FromRaw(sr_collide_gap(ref this, ref other));

        public bool Overlaps(Shape other) => Overlaps(other, out Contact unused);

        public bool Overlaps(Shape other, out Contact contact) =>
            sr_collide_overlap(ref this, ref other, out contact) != 0;

        /// <summary>Whether this meets the other as it makes that motion.</summary>
        public bool Sweep(Vec motion, Shape other, out Hit hit) =>
            sr_collide_sweep(ref this, motion, ref other, out hit) != 0;

        /// <summary>A tick's test: a sweep if this is fast, and else an overlap at the end.</summary>
        public bool Step(Vec motion, Shape other, out Hit hit) =>
            sr_collide_step(ref this, motion, ref other, out hit) != 0;

        /// <summary>Whether a ray hits this.</summary>
        public bool Ray(Vec from, Vec to, out Hit hit) => sr_collide_ray(from, to, ref this, out hit) != 0;

        /// <summary>How far this gets as it makes that motion, sliding along the obstacles.</summary>
        public Vec Move(Vec motion, Shape[] obstacles)
        {
            using (var all = new Native.Pinned(obstacles))
            {
                return sr_collide_move(ref this, motion, all.Address, (uint)obstacles.Length);
            }
        }

        public void AddTo(Digest digest)
        {
            digest.Add("a", A);
            digest.Add("b", B);
            digest.Add("radius", Radius);
            digest.Add("kind", kind);
        }

        [DllImport(Native.Library, CallingConvention = Native.C)]
        static extern Shape sr_collider_circle(Vec centre, long radius);
        [DllImport(Native.Library, CallingConvention = Native.C)]
        static extern Shape sr_collider_box(Box box);
        [DllImport(Native.Library, CallingConvention = Native.C)]
        static extern Shape sr_collider_segment(Vec from, Vec to, long radius);
        [DllImport(Native.Library, CallingConvention = Native.C)]
        static extern Box sr_collider_bounds(ref Shape shape);
        [DllImport(Native.Library, CallingConvention = Native.C)]
        static extern Shape sr_collider_moved(ref Shape shape, Vec offset);
        [DllImport(Native.Library, CallingConvention = Native.C)]
        static extern long sr_collide_gap(ref Shape first, ref Shape second);
        [DllImport(Native.Library, CallingConvention = Native.C)]
        static extern byte sr_collide_overlap(ref Shape first, ref Shape second, out Contact contact);
        [DllImport(Native.Library, CallingConvention = Native.C)]
        static extern byte sr_collide_sweep(ref Shape body, Vec motion, ref Shape other, out Hit hit);
        [DllImport(Native.Library, CallingConvention = Native.C)]
        static extern byte sr_collide_step(ref Shape body, Vec motion, ref Shape other, out Hit hit);
        [DllImport(Native.Library, CallingConvention = Native.C)]
        static extern byte sr_collide_ray(Vec from, Vec to, ref Shape other, out Hit hit);
        [DllImport(Native.Library, CallingConvention = Native.C)]
        static extern Vec sr_collide_move(ref Shape body, Vec motion, IntPtr obstacles, uint count);
    }
}
