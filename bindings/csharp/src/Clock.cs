using System;
using System.Runtime.InteropServices;

namespace Samerun
{
    /// <summary>The fixed-tick clock of a run or a recorder. Times are nanoseconds from any
    /// origin.</summary>
    public sealed class Clock
    {
        /// <summary>As an event's time: the next tick to run.</summary>
        public const long Now = long.MinValue;

        readonly Handle owner;
        readonly IntPtr address;

        internal Clock(Handle owner, IntPtr address)
        {
            this.owner = owner;
            this.address = address;
        }

        /// <summary>Seconds, such as Unity's Time.realtimeSinceStartupAsDouble, as a time.</summary>
        public static long FromSeconds(double seconds) => (long)Math.Round(seconds * 1e9);

        /// <summary>How far into the next tick the last frame was, from 0 up to 1.</summary>
        public float Blend => sr_clock_blend(owner.Guard(address));

        public void Pause(long nowNs) => sr_clock_pause(owner.Guard(address), nowNs);
        public void Resume(long nowNs) => sr_clock_resume(owner.Guard(address), nowNs);

        /// <summary>From 25 to 1600. It changes nothing in the run.</summary>
        public void SetSpeed(long nowNs, int percent) =>
            sr_clock_set_speed(owner.Guard(address), nowNs, (uint)Math.Max(percent, 0));

        internal int Advance(long nowNs) => (int)sr_clock_advance(owner.Guard(address), nowNs);

        [DllImport(Native.Library, CallingConvention = Native.C)]
        static extern float sr_clock_blend(IntPtr clock);
        [DllImport(Native.Library, CallingConvention = Native.C)]
        static extern void sr_clock_pause(IntPtr clock, long nowNs);
        [DllImport(Native.Library, CallingConvention = Native.C)]
        static extern void sr_clock_resume(IntPtr clock, long nowNs);
        [DllImport(Native.Library, CallingConvention = Native.C)]
        static extern void sr_clock_set_speed(IntPtr clock, long nowNs, uint percent);
        [DllImport(Native.Library, CallingConvention = Native.C)]
        static extern uint sr_clock_advance(IntPtr clock, long nowNs);
    }
}
