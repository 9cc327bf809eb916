using System;
using System.Runtime.InteropServices;

namespace Samerun
{
    /// <summary>A game that is written in C. It stays loaded until its last run is disposed.</summary>
    public sealed class Game : IDisposable
    {
        [StructLayout(LayoutKind.Sequential)]
        struct Exports
        {
            public uint Size;
            public IntPtr AbiVersion, Open, Close, Call;
        }

        Game(Handle handle)
        {
            Handle = handle;
        }

        internal Handle Handle { get; }

        /// <summary>Loads the NAME.so that `samerun build` made, or its like on another system.</summary>
        public static Game Load(string path)
        {
            using (Handle library = SharedLibrary.Open(path))
            {
                var exports = new Exports
                {
                    Size = Native.SizeOf<Exports>(),
                    AbiVersion = SharedLibrary.Find(library, "sr_module_abi_version"),
                    Open = SharedLibrary.Find(library, "sr_module_open"),
                    Close = SharedLibrary.Find(library, "sr_module_close"),
                    Call = SharedLibrary.Find(library, "sr_module_call"),
                };
                IntPtr game = sr_game_attach(ref exports, out Native.Error error);
                return new Game(new Handle(error.Check(game), sr_game_detach, library));
            }
        }

        /// <summary>A game that is linked into the program, by the address of its sr_game.</summary>
        public static Game FromDescriptor(IntPtr descriptor) =>
            new Game(new Handle(descriptor, address => { }));

        /// <summary>Runs a replay again.</summary>
        public Verdict Verify(byte[] replay)
        {
            sr_run_verify(Handle, replay, (UIntPtr)replay.Length, out Native.Verdict verdict);
            return Verdict.From(verdict);
        }

        public void Dispose() => Handle.Dispose();

        [DllImport(Native.Library, CallingConvention = Native.C)]
        static extern IntPtr sr_game_attach(ref Exports exports, out Native.Error error);
        [DllImport(Native.Library, CallingConvention = Native.C)]
        static extern void sr_game_detach(IntPtr game);
        [DllImport(Native.Library, CallingConvention = Native.C)]
        static extern byte sr_run_verify(
            Handle game, byte[] replay, UIntPtr size, out Native.Verdict verdict);
    }
}
