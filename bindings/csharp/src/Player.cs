using System;
using System.Runtime.InteropServices;

namespace Samerun
{
    /// <summary>Hands out a replay's inputs tick by tick, takes each tick's hash, and judges the
    /// replay. It knows no game.</summary>
    public sealed class Player : IDisposable
    {
        readonly Handle handle;

        [StructLayout(LayoutKind.Sequential)]
        struct ClaimStart
        {
            public byte Truncated;
            public uint Ticks;
            public ulong Digest;
        }

        public Player(byte[] replay)
        {
            IntPtr made = sr_player_create(replay, (UIntPtr)replay.Length, out Native.Error error);
            handle = new Handle(error.Check(made), sr_player_destroy);
            Header = Header.Read(sr_player_header(handle));
        }

        public Header Header { get; }

        /// <summary>What the replay says of itself, unproven.</summary>
        public int ClaimedTicks => (int)Claim.Ticks;
        public ulong ClaimedDigest => Claim.Digest;

        ClaimStart Claim => Marshal.PtrToStructure<ClaimStart>(sr_player_claim(handle));

        /// <summary>Throws unless the replay is of this game, rules, rate, players and inputs.</summary>
        public void CheckMadeWith(Header game)
        {
            var error = default(Native.Error);
            byte matches = game.Lend(address => sr_player_matches(handle, address, out error));
            error.Check(matches);
        }

        /// <summary>Goes to tick 0, with the hash of the state there. False if that differs.</summary>
        public bool Start(ulong startHash) => sr_player_start(handle, startHash) != 0;

        /// <summary>The next tick's inputs. False at the end.</summary>
        public bool Next(out Inputs inputs)
        {
            inputs = new Inputs(handle, sr_player_next(handle));
            return inputs.Exist;
        }

        /// <summary>Takes that tick's hash. False once a checkpoint has differed.</summary>
        public bool Commit(ulong hash) => sr_player_commit(handle, hash) != 0;

        public Verdict Judge(Result result)
        {
            Native.Result native = result.ToNative();
            sr_player_judge(handle, ref native, out Native.Verdict verdict);
            return Verdict.From(verdict);
        }

        public void Dispose() => handle.Dispose();

        [DllImport(Native.Library, CallingConvention = Native.C)]
        static extern IntPtr sr_player_create(byte[] replay, UIntPtr size, out Native.Error error);
        [DllImport(Native.Library, CallingConvention = Native.C)]
        static extern void sr_player_destroy(IntPtr player);
        [DllImport(Native.Library, CallingConvention = Native.C)]
        static extern IntPtr sr_player_header(Handle player);
        [DllImport(Native.Library, CallingConvention = Native.C)]
        static extern IntPtr sr_player_claim(Handle player);
        [DllImport(Native.Library, CallingConvention = Native.C)]
        static extern byte sr_player_matches(Handle player, IntPtr header, out Native.Error error);
        [DllImport(Native.Library, CallingConvention = Native.C)]
        static extern byte sr_player_start(Handle player, ulong startHash);
        [DllImport(Native.Library, CallingConvention = Native.C)]
        static extern IntPtr sr_player_next(Handle player);
        [DllImport(Native.Library, CallingConvention = Native.C)]
        static extern byte sr_player_commit(Handle player, ulong hash);
        [DllImport(Native.Library, CallingConvention = Native.C)]
        static extern byte sr_player_judge(
            Handle player, ref Native.Result result, out Native.Verdict verdict);
    }
}
