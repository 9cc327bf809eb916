using System;
using System.Runtime.InteropServices;

namespace Samerun
{
    /// <summary>A timer that counts ticks, as samerun/timer.h defines it. <c>now</c> is the simulation's
    /// Tick. It is a struct that starts stopped: keep it in a field that is not readonly.</summary>
    [Serializable, StructLayout(LayoutKind.Sequential)]
    public struct TickTimer : IDigestible
    {
        uint dueTick;
        byte isRunning;

        public bool IsRunning => isRunning != 0;

        /// <summary>The nearest number of ticks.</summary>
        public static int Ticks(Fx seconds, int rate) =>
            (int)Math.Min(sr_timer_ticks(seconds.Raw, Whole(rate)), int.MaxValue);

        public void Start(int now, int ticks) => sr_timer_start(ref this, Whole(now), Whole(ticks));
        public void Stop() => sr_timer_stop(ref this);

        /// <summary>The ticks until it is due: 0 once it is, or if it is stopped.</summary>
        public int Left(int now) => (int)sr_timer_left(ref this, Whole(now));

        /// <summary>True, and stops, the first time that it is asked at or after its tick.</summary>
        public bool Fire(int now) => sr_timer_fire(ref this, Whole(now)) != 0;

        /// <summary>Asked every tick, it is true at once and then once a period.</summary>
        public bool Repeat(int now, int periodTicks) =>
            sr_timer_repeat(ref this, Whole(now), Whole(periodTicks)) != 0;

        public void AddTo(Digest digest)
        {
            digest.Add("due_tick", dueTick);
            digest.Add("is_running", IsRunning);
        }

        static uint Whole(int ticks) => (uint)Math.Max(ticks, 0);

        [DllImport(Native.Library, CallingConvention = Native.C)]
        static extern uint sr_timer_ticks(long seconds, uint rate);
        [DllImport(Native.Library, CallingConvention = Native.C)]
        static extern void sr_timer_start(ref TickTimer timer, uint now, uint ticks);
        [DllImport(Native.Library, CallingConvention = Native.C)]
        static extern void sr_timer_stop(ref TickTimer timer);
        [DllImport(Native.Library, CallingConvention = Native.C)]
        static extern uint sr_timer_left(ref TickTimer timer, uint now);
        [DllImport(Native.Library, CallingConvention = Native.C)]
        static extern byte sr_timer_fire(ref TickTimer timer, uint now);
        [DllImport(Native.Library, CallingConvention = Native.C)]
        static extern byte sr_timer_repeat(ref TickTimer timer, uint now, uint periodTicks);
    }
}
