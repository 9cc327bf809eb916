using System;
using System.Runtime.InteropServices;

namespace Samerun
{
    /// <summary>What a board allows of a run's pace.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public struct PaceLimits
    {
        public uint LatePercent, LateSeconds, MaxPauseSeconds, PausesPerMinute;
    }

    /// <summary>Why a run would be flagged if it ended now.</summary>
    public enum Risk
    {
        None,
        Unwitnessed,
        TooSlow,
        LongPause,
        ManyPauses,
    }

    /// <summary>How a run stands, to show to its player.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public struct ProgressStatus
    {
        public Risk Risk;
        public int PausesLeft;
        public long PauseLeftMs;

        /// <summary>A sentence for the player; empty if all is well.</summary>
        public string Warning =>
            Risk == Risk.None ? "" : Marshal.PtrToStringAnsi(sr_risk_message(Risk));

        [DllImport(Native.Library, CallingConvention = Native.C)]
        static extern IntPtr sr_risk_message(Risk risk);
    }

    /// <summary>A run's progress reports and their receipts; samerun/progress.h says more.
    /// <see cref="Ranking"/> sends them for you. Answers may be added from any thread.</summary>
    public sealed class Progress : IDisposable
    {
        readonly Handle handle, owner;

        /// <summary>Use the run's BeginProgress, before its first tick.</summary>
        internal Progress(Handle owner, IntPtr recorder, PaceLimits limits)
        {
            IntPtr made = sr_progress_create(recorder, ref limits, out Native.Error error);
            handle = new Handle(error.Check(made), sr_progress_destroy);
            this.owner = owner;
        }

        /// <summary>The time of day, since it goes on while the device sleeps.</summary>
        internal static long NowMs => DateTimeOffset.UtcNow.ToUnixTimeMilliseconds();

        /// <summary>Call each frame, and once more after the run's Finish. Returns the report that
        /// is due, or null.</summary>
        public string Poll()
        {
            lock (handle)
            {
                owner.Guard(IntPtr.Zero);
                return Marshal.PtrToStringAnsi(sr_progress_poll(handle, NowMs));
            }
        }

        /// <summary>Takes the service's answer to a report. False for any other text.</summary>
        public bool AddReceipt(string answer)
        {
            lock (handle)
            {
                return sr_progress_add_receipt(handle, Native.Utf8(answer), NowMs) != 0;
            }
        }

        /// <summary>What goes with the replay.</summary>
        public string Receipts
        {
            get
            {
                lock (handle)
                {
                    return Marshal.PtrToStringAnsi(sr_progress_receipts(handle));
                }
            }
        }

        public ProgressStatus Status
        {
            get
            {
                lock (handle)
                {
                    sr_progress_get_status(handle, NowMs, out ProgressStatus status);
                    return status;
                }
            }
        }

        public void Dispose() => handle.Dispose();

        [DllImport(Native.Library, CallingConvention = Native.C)]
        static extern IntPtr sr_progress_create(
            IntPtr recorder, ref PaceLimits limits, out Native.Error error);
        [DllImport(Native.Library, CallingConvention = Native.C)]
        static extern void sr_progress_destroy(IntPtr progress);
        [DllImport(Native.Library, CallingConvention = Native.C)]
        static extern IntPtr sr_progress_poll(Handle progress, long nowMs);
        [DllImport(Native.Library, CallingConvention = Native.C)]
        static extern byte sr_progress_add_receipt(Handle progress, byte[] receipt, long nowMs);
        [DllImport(Native.Library, CallingConvention = Native.C)]
        static extern IntPtr sr_progress_receipts(Handle progress);
        [DllImport(Native.Library, CallingConvention = Native.C)]
        static extern void sr_progress_get_status(
            Handle progress, long nowMs, out ProgressStatus status);
    }
}
