using System;
using System.Runtime.InteropServices;

namespace Samerun
{
    /// <summary>One tick's inputs, valid until the next tick. A channel is an input's index, or
    /// <see cref="Channel"/> for a later player's.</summary>
    public struct Inputs
    {
        public const int MaxCommandBytes = 16;

        readonly Handle owner;
        readonly IntPtr address;

        internal Inputs(Handle owner, IntPtr address)
        {
            this.owner = owner;
            this.address = address;
        }

        internal bool Exist => address != IntPtr.Zero;

        public static int Channel(int player, int input) => player * Native.MaxInputs + input;

        /// <summary>Whether the button was down at any moment of the tick.</summary>
        public bool Held(int channel) => sr_inputs_held(owner.Guard(address), channel) != 0;

        public int Presses(int channel) => sr_inputs_presses(owner.Guard(address), channel);
        public int Releases(int channel) => sr_inputs_releases(owner.Guard(address), channel);

        /// <summary>At the end of the tick: 0 or 1 for a button, -steps to steps for an axis.</summary>
        public int Value(int channel) => sr_inputs_value(owner.Guard(address), channel);

        /// <summary>Copies the player's command into <see cref="MaxCommandBytes"/> of room, and
        /// returns its size: 0 if there is none.</summary>
        public int Command(int player, byte[] room) =>
            sr_inputs_command(owner.Guard(address), player).CopyTo(room);

        [DllImport(Native.Library, CallingConvention = Native.C)]
        static extern byte sr_inputs_held(IntPtr inputs, int channel);
        [DllImport(Native.Library, CallingConvention = Native.C)]
        static extern int sr_inputs_presses(IntPtr inputs, int channel);
        [DllImport(Native.Library, CallingConvention = Native.C)]
        static extern int sr_inputs_releases(IntPtr inputs, int channel);
        [DllImport(Native.Library, CallingConvention = Native.C)]
        static extern int sr_inputs_value(IntPtr inputs, int channel);
        [DllImport(Native.Library, CallingConvention = Native.C)]
        static extern Native.Bytes sr_inputs_command(IntPtr inputs, int player);
    }
}
