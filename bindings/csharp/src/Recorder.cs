using System;
using System.Runtime.InteropServices;

namespace Samerun
{
    /// <summary>Turns timestamped events into each tick's inputs, takes each tick's hash, and writes
    /// the replay. It knows no game; <see cref="SimulationRun"/> is the usual way to use it.</summary>
    public sealed class Recorder : IDisposable
    {
        readonly Handle handle;

        [StructLayout(LayoutKind.Sequential)]
        struct Desc
        {
            public uint Size;
            public IntPtr Header;
            public ulong StartHash;
            public uint CheckpointTicks, CatchUpTicks;
        }

        /// <summary>Zeros mean the defaults: a checkpoint every five seconds, and catching up by a
        /// quarter of a second.</summary>
        public Recorder(Header header, ulong startHash, int checkpointTicks = 0, int catchUpTicks = 0)
        {
            handle = header.Lend(address =>
            {
                var desc = new Desc
                {
                    Size = Native.SizeOf<Desc>(),
                    Header = address,
                    StartHash = startHash,
                    CheckpointTicks = (uint)checkpointTicks,
                    CatchUpTicks = (uint)catchUpTicks,
                };
                IntPtr made = sr_recorder_create(ref desc, out Native.Error error);
                return new Handle(error.Check(made), sr_recorder_destroy);
            });
            Clock = new Clock(handle, sr_recorder_clock(handle));
        }

        public Clock Clock { get; }

        /// <summary>Queues an event for the tick of its own time. False for a channel that does not
        /// exist, or when 4096 events wait.</summary>
        public bool Input(long timeNs, int channel, int value) =>
            sr_recorder_input(handle, timeNs, channel, value) != 0;

        /// <summary>Queues the first 1 to 16 bytes of an array as a command.</summary>
        public bool Command(long timeNs, int player, byte[] bytes, int size) =>
            size <= bytes.Length &&
            sr_recorder_command(handle, timeNs, player, bytes, (UIntPtr)(uint)size) != 0;

        /// <summary>Call once a frame: returns how many ticks to run.</summary>
        public int Advance(long nowNs) => Clock.Advance(nowNs);

        /// <summary>The next tick's inputs. False once the replay is finished or full.</summary>
        public bool Next(out Inputs inputs)
        {
            inputs = new Inputs(handle, sr_recorder_next(handle));
            return inputs.Exist;
        }

        /// <summary>Records that tick. Returns the run's digest so far.</summary>
        public ulong Commit(ulong hash) => sr_recorder_commit(handle, hash);

        /// <summary>Begins progress reports, before the first tick.</summary>
        public Progress BeginProgress(PaceLimits limits) =>
            new Progress(handle, handle.Guard(handle.DangerousGetHandle()), limits);

        /// <summary>Ends the replay and returns it.</summary>
        public byte[] Finish(Result result)
        {
            Native.Result native = result.ToNative();
            byte finished = sr_recorder_finish(handle, ref native, out Native.Error error);
            error.Check(finished);
            return sr_recorder_bytes(handle).ToArray();
        }

        public void Dispose() => handle.Dispose();

        [DllImport(Native.Library, CallingConvention = Native.C)]
        static extern IntPtr sr_recorder_create(ref Desc desc, out Native.Error error);
        [DllImport(Native.Library, CallingConvention = Native.C)]
        static extern void sr_recorder_destroy(IntPtr recorder);
        [DllImport(Native.Library, CallingConvention = Native.C)]
        static extern IntPtr sr_recorder_clock(Handle recorder);
        [DllImport(Native.Library, CallingConvention = Native.C)]
        static extern byte sr_recorder_input(Handle recorder, long timeNs, int channel, int value);
        [DllImport(Native.Library, CallingConvention = Native.C)]
        static extern byte sr_recorder_command(
            Handle recorder, long timeNs, int player, byte[] bytes, UIntPtr size);
        [DllImport(Native.Library, CallingConvention = Native.C)]
        static extern IntPtr sr_recorder_next(Handle recorder);
        [DllImport(Native.Library, CallingConvention = Native.C)]
        static extern ulong sr_recorder_commit(Handle recorder, ulong hash);
        [DllImport(Native.Library, CallingConvention = Native.C)]
        static extern byte sr_recorder_finish(
            Handle recorder, ref Native.Result result, out Native.Error error);
        [DllImport(Native.Library, CallingConvention = Native.C)]
        static extern Native.Bytes sr_recorder_bytes(Handle recorder);
    }
}
