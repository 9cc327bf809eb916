using System;
using System.Collections.Generic;
using System.Runtime.InteropServices;

namespace Samerun
{
    /// <summary>Something that a C game's tick told the outside: a sound, a burst of particles.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public struct Cue
    {
        public int Tick;

        /// <summary>The index in the game's list of cues.</summary>
        public int Kind;

        public Vec At;
        public long Value;
    }

    /// <summary>A run of a C game, live or played back; samerun/run.h says more of each member.
    /// Playing and reading values make no garbage.</summary>
    public sealed class Run : IDisposable
    {
        readonly Handle handle;

        [StructLayout(LayoutKind.Sequential)]
        struct Desc
        {
            public uint Size;
            public IntPtr Game;
            public ulong Seed;
            public IntPtr Params;
            public uint ParamCount;
            public Native.Bytes Setup;
            public uint CheckpointTicks, CatchUpTicks, RollbackTicks;
            public IntPtr Pilot;
            public byte PilotPerFrame;
            [MarshalAs(UnmanagedType.ByValArray, SizeConst = Native.MaxCheats)] public IntPtr[] Cheats;
        }

        /// <summary>Starts a live run, which records itself.</summary>
        public Run(Game game, Start start, int rollbackTicks = 0)
            : this(game, Create(game, start, rollbackTicks))
        {
        }

        /// <summary>Starts playing a replay back.</summary>
        public Run(Game game, byte[] replay) : this(game, Open(game, replay))
        {
        }

        Run(Game game, IntPtr address) : this(new Handle(address, sr_run_destroy, game.Handle))
        {
        }

        internal Run(Handle handle)
        {
            this.handle = handle;
            Header = Header.Read(sr_run_header(handle));
            Clock = new Clock(handle, sr_run_clock(handle));
        }

        public Header Header { get; }
        public Clock Clock { get; }
        public int Tick => (int)sr_run_tick(handle);
        public long Score => sr_run_score(handle);
        public ulong Digest => sr_run_digest(handle);
        public bool IsOver => sr_run_is_over(handle) != 0;

        /// <summary>A value of the state by its path, such as "walls[2].gap".</summary>
        public Value this[string path] =>
            TryGet(path, out Value value)
                ? value
                : throw new SamerunException("invalid", $"{Header.Game} has no live value \"{path}\"");

        public bool TryGet(string path, out Value value)
        {
            bool found = sr_run_value(handle, path, out Value.Layout raw) != 0;
            value = new Value(raw.Type, raw.Bits);
            return found;
        }

        public Result Result()
        {
            sr_run_result(handle, out Native.Result result);
            return Samerun.Result.From(result);
        }

        /// <summary>Queues an event; see <see cref="Recorder.Input"/>.</summary>
        public bool Input(long timeNs, int channel, int value) =>
            sr_run_input(handle, timeNs, channel, value) != 0;

        public bool Command(long timeNs, int player, byte[] bytes, int size) =>
            size <= bytes.Length &&
            sr_run_command(handle, timeNs, player, bytes, (UIntPtr)(uint)size) != 0;

        /// <summary>Call once a frame, after queueing its events. Returns how many ticks ran.</summary>
        public int Advance(long nowNs) => UnlessFailed((int)sr_run_advance(handle, nowNs));

        /// <summary>Runs one tick whatever the time. False if the run was over.</summary>
        public bool Step() => UnlessFailed(sr_run_step(handle)) != 0;

        /// <summary>Takes the oldest cue that waits. Each comes once.</summary>
        public bool TakeCue(out Cue cue) => sr_run_take_cue(handle, out cue) != 0;

        /// <summary>Begins a live run's progress reports, before its first tick.</summary>
        public Progress BeginProgress(PaceLimits limits) =>
            new Progress(handle, sr_run_recorder(handle), limits);

        /// <summary>Ends a live run and returns its replay.</summary>
        public byte[] Finish()
        {
            Native.Bytes replay = sr_run_finish(handle, out Native.Error error);
            return error.Check(replay);
        }

        public byte[] Save()
        {
            Native.Bytes snapshot = sr_run_save(handle, out Native.Error error);
            return error.Check(snapshot);
        }

        public void Restore(byte[] snapshot)
        {
            byte done = sr_run_restore(handle, snapshot, (UIntPtr)snapshot.Length, out Native.Error error);
            error.Check(done);
        }

        /// <summary>Takes back the last ticks of a live run.</summary>
        public void Rollback(int ticks)
        {
            // Netcode does this every frame, so the error, which is garbage, is asked for only then.
            if (sr_run_rollback(handle, (uint)ticks, IntPtr.Zero) == 0)
            {
                using (var error = new Native.Pinned(new byte[Native.SizeOf<Native.Error>()]))
                {
                    sr_run_rollback(handle, (uint)ticks, error.Address);
                    throw Marshal.PtrToStructure<Native.Error>(error.Address).ToException();
                }
            }
        }

        /// <summary>Moves a playback, either way.</summary>
        public void Seek(int tick)
        {
            byte done = sr_run_seek(handle, (uint)Math.Max(tick, 0), out Native.Error error);
            error.Check(done);
        }

        public void Dispose() => handle.Dispose();

        int UnlessFailed(int result)
        {
            IntPtr error = sr_run_error(handle);
            return error == IntPtr.Zero
                ? result
                : throw Marshal.PtrToStructure<Native.Error>(error).ToException();
        }

        static IntPtr Open(Game game, byte[] replay)
        {
            IntPtr made = sr_run_open(game.Handle, replay, (UIntPtr)replay.Length, out Native.Error error);
            return error.Check(made);
        }

        static IntPtr Create(Game game, Start start, int rollbackTicks)
        {
            int paramSize = (int)Native.SizeOf<Native.Param>();
            using (var setup = new Native.Pinned(start.Setup))
            using (var values = new Native.Pinned(new byte[start.Params.Count * paramSize]))
            {
                var desc = new Desc
                {
                    Size = Native.SizeOf<Desc>(),
                    Game = game.Handle.Guard(game.Handle.DangerousGetHandle()),
                    Seed = start.Seed,
                    Params = values.Bytes.Data,
                    Setup = setup.Bytes,
                    RollbackTicks = (uint)rollbackTicks,
                };
                Native.Error error;
                foreach (KeyValuePair<string, string> given in start.Params)
                {
                    IntPtr slot = desc.Params + (int)desc.ParamCount++ * paramSize;
                    byte[] text = Native.Utf8($"{given.Key}={given.Value}");
                    byte parsed = sr_param_parse(game.Handle, text, slot, out error);
                    error.Check(parsed);
                }
                IntPtr made = sr_run_create(ref desc, out error);
                return error.Check(made);
            }
        }

        [DllImport(Native.Library, CallingConvention = Native.C)]
        static extern byte sr_param_parse(
            Handle game, byte[] text, IntPtr param, out Native.Error error);
        [DllImport(Native.Library, CallingConvention = Native.C)]
        static extern IntPtr sr_run_create(ref Desc desc, out Native.Error error);
        [DllImport(Native.Library, CallingConvention = Native.C)]
        static extern IntPtr sr_run_open(
            Handle game, byte[] replay, UIntPtr size, out Native.Error error);
        [DllImport(Native.Library, CallingConvention = Native.C)]
        static extern void sr_run_destroy(IntPtr run);
        [DllImport(Native.Library, CallingConvention = Native.C)]
        static extern IntPtr sr_run_header(Handle run);
        [DllImport(Native.Library, CallingConvention = Native.C)]
        static extern IntPtr sr_run_clock(Handle run);
        [DllImport(Native.Library, CallingConvention = Native.C)]
        static extern IntPtr sr_run_recorder(Handle run);
        [DllImport(Native.Library, CallingConvention = Native.C)]
        static extern IntPtr sr_run_error(Handle run);
        [DllImport(Native.Library, CallingConvention = Native.C)]
        static extern uint sr_run_tick(Handle run);
        [DllImport(Native.Library, CallingConvention = Native.C)]
        static extern long sr_run_score(Handle run);
        [DllImport(Native.Library, CallingConvention = Native.C)]
        static extern ulong sr_run_digest(Handle run);
        [DllImport(Native.Library, CallingConvention = Native.C)]
        static extern byte sr_run_is_over(Handle run);
        [DllImport(Native.Library, CallingConvention = Native.C)]
        static extern byte sr_run_value(Handle run, string path, out Value.Layout value);
        [DllImport(Native.Library, CallingConvention = Native.C)]
        static extern void sr_run_result(Handle run, out Native.Result result);
        [DllImport(Native.Library, CallingConvention = Native.C)]
        static extern byte sr_run_input(Handle run, long timeNs, int channel, int value);
        [DllImport(Native.Library, CallingConvention = Native.C)]
        static extern byte sr_run_command(
            Handle run, long timeNs, int player, byte[] bytes, UIntPtr size);
        [DllImport(Native.Library, CallingConvention = Native.C)]
        static extern uint sr_run_advance(Handle run, long nowNs);
        [DllImport(Native.Library, CallingConvention = Native.C)]
        static extern byte sr_run_step(Handle run);
        [DllImport(Native.Library, CallingConvention = Native.C)]
        static extern byte sr_run_take_cue(Handle run, out Cue cue);
        [DllImport(Native.Library, CallingConvention = Native.C)]
        static extern Native.Bytes sr_run_finish(Handle run, out Native.Error error);
        [DllImport(Native.Library, CallingConvention = Native.C)]
        static extern Native.Bytes sr_run_save(Handle run, out Native.Error error);
        [DllImport(Native.Library, CallingConvention = Native.C)]
        static extern byte sr_run_restore(
            Handle run, byte[] snapshot, UIntPtr size, out Native.Error error);
        [DllImport(Native.Library, CallingConvention = Native.C)]
        static extern byte sr_run_rollback(Handle run, uint ticks, IntPtr error);
        [DllImport(Native.Library, CallingConvention = Native.C)]
        static extern byte sr_run_seek(Handle run, uint tick, out Native.Error error);
    }
}
