using System;
using System.Runtime.InteropServices;

namespace Samerun
{
    /// <summary>Memory for C to work in, which never moves. The garbage collector frees it.</summary>
    sealed class Scratch
    {
        const int Alignment = 32;

        [StructLayout(LayoutKind.Sequential)]
        public struct Arena
        {
            public IntPtr Base;
            public UIntPtr Capacity, Used, Wanted;
        }

        Handle memory;
        long capacity;

        /// <summary>An empty arena of at least that size, which lasts until the next.</summary>
        public Arena Take(long bytes)
        {
            if (bytes > capacity)
            {
                var larger = new Handle(Marshal.AllocHGlobal((IntPtr)(bytes + Alignment)), Marshal.FreeHGlobal);
                memory?.Dispose();
                memory = larger;
                capacity = bytes;
            }
            IntPtr start = memory.DangerousGetHandle();
            return new Arena { Base = start + (int)(-(long)start & (Alignment - 1)), Capacity = (UIntPtr)capacity };
        }
    }
}
