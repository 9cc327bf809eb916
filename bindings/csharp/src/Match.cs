using System;
using System.Linq;
using System.Runtime.InteropServices;

namespace Samerun
{
    public enum MatchPhase { Lobby, Countdown, Playing, Over, Failed }

    public enum MatchStanding { Pending, Verified, Void }

    /// <summary>One player of a match. Score and place are known once it is over, and the rating
    /// once it is verified.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public struct MatchPlayer
    {
        [MarshalAs(UnmanagedType.ByValArray, SizeConst = Match.NameSize)] internal byte[] name;
        public int Rating, RatingChange;
        [MarshalAs(UnmanagedType.U1)] public bool Away;
        public long Score;
        public int Place;
        [MarshalAs(UnmanagedType.U1)] public bool Left;

        public string Name => Native.Text(name);
    }

    [StructLayout(LayoutKind.Sequential)]
    public struct RoomMember
    {
        [MarshalAs(UnmanagedType.ByValArray, SizeConst = Match.NameSize)] internal byte[] name;
        public int Rating;
        [MarshalAs(UnmanagedType.U1)] public bool Ready;

        public string Name => Native.Text(name);
    }

    /// <summary>The room whose members play the next match.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public struct RoomInfo
    {
        [MarshalAs(UnmanagedType.ByValArray, SizeConst = 36)] internal byte[] code;
        public int MinPlayers, MaxPlayers, Spectators;

        /// <summary>This machine's, or -1 for a spectator.</summary>
        public int Member;

        internal int count;
        [MarshalAs(UnmanagedType.ByValArray, SizeConst = Match.MaxPlayers)] internal RoomMember[] members;

        /// <summary>Empty until the server has spoken, and for a spectator.</summary>
        public string Code => Native.Text(code);

        public RoomMember[] Members => members.Take(count).ToArray();
    }

    /// <summary>The present match, or the last one.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public struct MatchInfo
    {
        public MatchPhase Phase;
        public MatchStanding Standing;
        public long Id;

        /// <summary>This machine's, or -1 for a spectator.</summary>
        public int Player;

        public int CountdownMs, PingMs, SilentMs, Rollbacks, RolledBackTicks, InputsSent, InputsLate;
    }

    /// <summary>One machine's side of the online matches of a C game; samerun/match.h says more of
    /// each member. It has no socket: a <see cref="RoomLink"/> gives it one.</summary>
    public sealed class Match : IDisposable
    {
        internal const int NameSize = 132, MaxPlayers = 8;
        readonly Handle handle;
        long runId;
        int runPlayer;

        [StructLayout(LayoutKind.Sequential)]
        struct Desc
        {
            public uint Size;
            public IntPtr Game;
            public uint DelayTicks;
            public IntPtr Pilot;
        }

        [StructLayout(LayoutKind.Sequential)]
        struct WholeInfo
        {
            // The members of MatchInfo.
            [MarshalAs(UnmanagedType.ByValArray, SizeConst = 48)] public byte[] Start;
            [MarshalAs(UnmanagedType.ByValArray, SizeConst = 16)] public byte[] Commitment;
            public int Count;
            [MarshalAs(UnmanagedType.ByValArray, SizeConst = MaxPlayers)] public MatchPlayer[] Players;
        }

        public Match(Game game, int delayTicks = 0)
        {
            var desc = new Desc
            {
                Size = Native.SizeOf<Desc>(),
                Game = game.Handle.Guard(game.Handle.DangerousGetHandle()),
                DelayTicks = (uint)delayTicks,
            };
            IntPtr made = sr_match_create(ref desc, out Native.Error error);
            handle = new Handle(error.Check(made), sr_match_destroy, game.Handle);
            using (var trial = new Run(game, new Start()))
            {
                Header = trial.Header;
            }
        }

        /// <summary>The present match's run, or null in the lobby. Queue events on it and read it,
        /// but do not step it. The next match disposes of it.</summary>
        public Run Run { get; private set; }

        /// <summary>Reading this makes no garbage, unlike the players and the room.</summary>
        public MatchInfo Info
        {
            get
            {
                IntPtr at = sr_match_get_info(handle);
                return new MatchInfo
                {
                    Phase = (MatchPhase)Marshal.ReadInt32(at, 0),
                    Standing = (MatchStanding)Marshal.ReadInt32(at, 4),
                    Id = Marshal.ReadInt64(at, 8),
                    Player = Marshal.ReadInt32(at, 16),
                    CountdownMs = Marshal.ReadInt32(at, 20),
                    PingMs = Marshal.ReadInt32(at, 24),
                    SilentMs = Marshal.ReadInt32(at, 28),
                    Rollbacks = Marshal.ReadInt32(at, 32),
                    RolledBackTicks = Marshal.ReadInt32(at, 36),
                    InputsSent = Marshal.ReadInt32(at, 40),
                    InputsLate = Marshal.ReadInt32(at, 44),
                };
            }
        }

        public MatchPlayer[] Players
        {
            get
            {
                WholeInfo info = Marshal.PtrToStructure<WholeInfo>(sr_match_get_info(handle));
                return info.Players.Take(info.Count).ToArray();
            }
        }

        public RoomInfo Room => Marshal.PtrToStructure<RoomInfo>(sr_match_get_room(handle));

        /// <summary>Names the game and its rules.</summary>
        internal Header Header { get; }

        /// <summary>Takes one message from the server.</summary>
        public void Receive(long nowNs, byte[] message)
        {
            sr_match_receive(handle, nowNs, message, (UIntPtr)message.Length);
            MatchInfo info = Info;
            if (info.Id != 0 && (info.Id != runId || info.Player != runPlayer))
            {
                runId = info.Id;
                runPlayer = info.Player;
                Run?.Dispose();
                Run = new Run(new Handle(sr_match_run(handle), address => { }, handle));
            }
            ThrowIfFailed();
        }

        /// <summary>The next message to send, or null.</summary>
        public byte[] TakeMessage()
        {
            Native.Bytes message = sr_match_take_message(handle);
            return message.Size == UIntPtr.Zero ? null : message.ToArray();
        }

        /// <summary>Call once a frame, after queueing its events. Returns how many ticks ran.</summary>
        public int Advance(long nowNs)
        {
            uint ticks = sr_match_advance(handle, nowNs);
            ThrowIfFailed();
            return (int)ticks;
        }

        public void SetReady(bool ready) => sr_match_set_ready(handle, (byte)(ready ? 1 : 0));

        /// <summary>Gives up the present match, which counts as a loss.</summary>
        public void Leave() => sr_match_leave(handle);

        public void Dispose()
        {
            Run?.Dispose();
            handle.Dispose();
        }

        void ThrowIfFailed()
        {
            IntPtr error = sr_match_error(handle);
            if (error != IntPtr.Zero)
            {
                throw Marshal.PtrToStructure<Native.Error>(error).ToException();
            }
        }

        [DllImport(Native.Library, CallingConvention = Native.C)]
        static extern IntPtr sr_match_create(ref Desc desc, out Native.Error error);
        [DllImport(Native.Library, CallingConvention = Native.C)]
        static extern void sr_match_destroy(IntPtr match);
        [DllImport(Native.Library, CallingConvention = Native.C)]
        static extern byte sr_match_receive(Handle match, long nowNs, byte[] message, UIntPtr size);
        [DllImport(Native.Library, CallingConvention = Native.C)]
        static extern Native.Bytes sr_match_take_message(Handle match);
        [DllImport(Native.Library, CallingConvention = Native.C)]
        static extern uint sr_match_advance(Handle match, long nowNs);
        [DllImport(Native.Library, CallingConvention = Native.C)]
        static extern IntPtr sr_match_run(Handle match);
        [DllImport(Native.Library, CallingConvention = Native.C)]
        static extern IntPtr sr_match_get_info(Handle match);
        [DllImport(Native.Library, CallingConvention = Native.C)]
        static extern IntPtr sr_match_get_room(Handle match);
        [DllImport(Native.Library, CallingConvention = Native.C)]
        static extern IntPtr sr_match_error(Handle match);
        [DllImport(Native.Library, CallingConvention = Native.C)]
        static extern void sr_match_set_ready(Handle match, byte ready);
        [DllImport(Native.Library, CallingConvention = Native.C)]
        static extern void sr_match_leave(Handle match);
    }
}
