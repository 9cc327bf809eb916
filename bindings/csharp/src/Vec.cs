using System;
using System.Runtime.InteropServices;

namespace Samerun
{
    /// <summary>A 2D vector of fixed point, with the bits of samerun/vec.h.</summary>
    [Serializable, StructLayout(LayoutKind.Sequential)]
    public struct Vec : IEquatable<Vec>
    {
        public Fx X, Y;

        public Vec(Fx x, Fx y)
        {
            X = x;
            Y = y;
        }

        public Fx Length => Fx.Hypot(X, Y);
        public Fx Angle => Fx.Atan2(Y, X);

        /// <summary>A quarter turn from +x towards +y.</summary>
        public Vec Perpendicular => new Vec(-Y, X);

        public bool Equals(Vec other) => X == other.X && Y == other.Y;
        public override bool Equals(object other) => other is Vec v && Equals(v);
        public override int GetHashCode() => unchecked(X.GetHashCode() * 31 + Y.GetHashCode());
        public override string ToString() => $"({X}, {Y})";
        public static bool operator ==(Vec a, Vec b) => a.Equals(b);
        public static bool operator !=(Vec a, Vec b) => !a.Equals(b);

        public static Vec operator +(Vec a, Vec b) => new Vec(a.X + b.X, a.Y + b.Y);
        public static Vec operator -(Vec a, Vec b) => new Vec(a.X - b.X, a.Y - b.Y);
        public static Vec operator -(Vec v) => new Vec(-v.X, -v.Y);
        public static Vec operator *(Vec v, Fx factor) => new Vec(v.X * factor, v.Y * factor);
        public static Vec operator /(Vec v, Fx divisor) => new Vec(v.X / divisor, v.Y / divisor);
        public static Fx Distance(Vec a, Vec b) => (a - b).Length;
        public static Vec Lerp(Vec a, Vec b, Fx t) => sr_vec_lerp(a, b, t.Raw);
        public static Fx Dot(Vec a, Vec b) => Fx.FromRaw(sr_vec_dot(a, b));
        public static Fx Cross(Vec a, Vec b) => Fx.FromRaw(sr_vec_cross(a, b));

        /// <summary>The zero vector stays zero.</summary>
        public static Vec Normalize(Vec v) => sr_vec_normalize(v);

        /// <summary>v, shortened to at most that length.</summary>
        public static Vec Limit(Vec v, Fx length) => sr_vec_limit(v, length.Raw);

        public static Vec FromAngle(Fx angle) => sr_vec_from_angle(angle.Raw);
        public static Vec Rotate(Vec v, Fx angle) => sr_vec_rotate(v, angle.Raw);

        /// <summary>v turned by the angle of a direction, and scaled by its length.</summary>
        public static Vec RotateBy(Vec v, Vec direction) => sr_vec_rotate_by(v, direction);

        [DllImport(Native.Library, CallingConvention = Native.C)]
        static extern Vec sr_vec_lerp(Vec a, Vec b, long t);
        [DllImport(Native.Library, CallingConvention = Native.C)]
        static extern long sr_vec_dot(Vec a, Vec b);
        [DllImport(Native.Library, CallingConvention = Native.C)]
        static extern long sr_vec_cross(Vec a, Vec b);
        [DllImport(Native.Library, CallingConvention = Native.C)]
        static extern Vec sr_vec_normalize(Vec v);
        [DllImport(Native.Library, CallingConvention = Native.C)]
        static extern Vec sr_vec_limit(Vec v, long length);
        [DllImport(Native.Library, CallingConvention = Native.C)]
        static extern Vec sr_vec_from_angle(long angle);
        [DllImport(Native.Library, CallingConvention = Native.C)]
        static extern Vec sr_vec_rotate(Vec v, long angle);
        [DllImport(Native.Library, CallingConvention = Native.C)]
        static extern Vec sr_vec_rotate_by(Vec v, Vec direction);
    }
}
