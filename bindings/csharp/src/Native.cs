using System;
using System.Runtime.InteropServices;
using System.Text;

namespace Samerun
{
    /// <summary>The structs of the C headers, and what the other files share in calling C.</summary>
    static class Native
    {
        // There IL2CPP compiles samerun.c into the player. It then wants each function declared once.
#if (UNITY_IOS || UNITY_TVOS || UNITY_ANDROID || UNITY_WEBGL) && !UNITY_EDITOR
        public const string Library = "__Internal";
#else
        public const string Library = "samerun";
#endif
        public const CallingConvention C = CallingConvention.Cdecl;
        public const int NameSize = 32, MaxInputs = 32, MaxParams = 16, MaxStats = 8, MaxCheats = 8;
        const int MessageSize = 508;

        /// <summary>A C string. Strings are not left to the marshaller, which on Windows would
        /// use the machine's code page, and so derive other streams from the same name.</summary>
        public static byte[] Utf8(string text) => Encoding.UTF8.GetBytes(text + "\0");

        public static string Text(byte[] bytes) =>
            Encoding.UTF8.GetString(bytes, 0, Array.IndexOf(bytes, (byte)0));

        /// <summary>A name that the marshaller will not cut short in silence.</summary>
        public static string Name(string name) =>
            name != null && name.Length < NameSize
                ? name
                : throw new SamerunException("invalid", $"\"{name}\" is no name of 1 to 31 characters");

        /// <summary>An array of just the length that a C struct has room for.</summary>
        public static T[] Padded<T>(T[] items, int capacity, string what)
        {
            if (items.Length > capacity)
            {
                throw new SamerunException("invalid", $"there can be at most {capacity} {what}");
            }
            Array.Resize(ref items, capacity);
            return items;
        }

        public static uint SizeOf<T>() => (uint)Marshal.SizeOf<T>();

        // A C bool is a byte, which keeps the structs that a tick passes free of marshalling.
        [StructLayout(LayoutKind.Sequential)]
        public struct Bytes
        {
            public IntPtr Data;
            public UIntPtr Size;

            public byte[] ToArray()
            {
                var copy = new byte[(int)Size];
                CopyTo(copy);
                return copy;
            }

            public int CopyTo(byte[] target)
            {
                if (Size != UIntPtr.Zero)
                {
                    Marshal.Copy(Data, target, 0, (int)Size);
                }
                return (int)Size;
            }
        }

        /// <summary>Holds an array still while C uses it, and makes no garbage.</summary>
        public struct Pinned : IDisposable
        {
            GCHandle handle;
            readonly int length;

            public Pinned(Array array)
            {
                handle = GCHandle.Alloc(array, GCHandleType.Pinned);
                length = array.Length;
            }

            public IntPtr Address => handle.AddrOfPinnedObject();

            /// <summary>For an array of bytes.</summary>
            public Bytes Bytes => new Bytes { Data = Address, Size = (UIntPtr)length };

            public void Dispose() => handle.Free();
        }

        /// <summary>C trusts an index or a count; this does not.</summary>
        public static uint Below(int index, int limit) =>
            index >= 0 && index < limit ? (uint)index : throw new IndexOutOfRangeException();

        [StructLayout(LayoutKind.Sequential)]
        public struct Error
        {
            public int Status;
            [MarshalAs(UnmanagedType.ByValArray, SizeConst = MessageSize)] public byte[] Message;

            public string Reason => Marshal.PtrToStringAnsi(sr_status_name(Status));

            public SamerunException ToException() => new SamerunException(Reason, Text(Message));

            /// <summary>Passes on what C has made, or throws.</summary>
            public IntPtr Check(IntPtr made) => made != IntPtr.Zero ? made : throw ToException();

            public byte[] Check(Bytes made) =>
                made.Size != UIntPtr.Zero ? made.ToArray() : throw ToException();

            public void Check(byte succeeded)
            {
                if (succeeded == 0)
                {
                    throw ToException();
                }
            }
        }

        [StructLayout(LayoutKind.Sequential)]
        public struct Param
        {
            [MarshalAs(UnmanagedType.ByValTStr, SizeConst = NameSize)] public string Name;
            public long Value;
            public int IsFx;
        }

        [StructLayout(LayoutKind.Sequential)]
        public struct HeaderInput
        {
            [MarshalAs(UnmanagedType.ByValTStr, SizeConst = NameSize)] public string Name;
            public int Steps;
        }

        [StructLayout(LayoutKind.Sequential)]
        public struct Header
        {
            public uint Size;
            [MarshalAs(UnmanagedType.ByValTStr, SizeConst = NameSize)] public string Game;
            public uint Rules, Rate, Players;
            public ulong Seed;
            public uint Cheats, InputCount;
            [MarshalAs(UnmanagedType.ByValArray, SizeConst = MaxInputs)] public HeaderInput[] Inputs;
            public uint ParamCount;
            [MarshalAs(UnmanagedType.ByValArray, SizeConst = MaxParams)] public Param[] Params;
            public Bytes Setup;
        }

        [StructLayout(LayoutKind.Sequential)]
        public struct Stat
        {
            [MarshalAs(UnmanagedType.ByValTStr, SizeConst = NameSize)] public string Name;
            public long Value;
        }

        [StructLayout(LayoutKind.Sequential)]
        public struct Result
        {
            public long Score;
            public byte Ended;
            public uint StatCount;
            [MarshalAs(UnmanagedType.ByValArray, SizeConst = MaxStats)] public Stat[] Stats;
        }

        [StructLayout(LayoutKind.Sequential)]
        public struct Verdict
        {
            public Error Error;
            public uint Ticks;
            public ulong Digest;
            public Result Result;
            public int PartedFrom, PartedTo;
        }

        [DllImport(Library, CallingConvention = C)] static extern IntPtr sr_status_name(int status);
    }

    /// <summary>Something that C has made: freed once, and an exception to use after that.</summary>
    sealed class Handle : SafeHandle
    {
        readonly Action<IntPtr> release;
        readonly Handle owner;

        /// <summary>An <paramref name="owner"/> is not freed before this is.</summary>
        public Handle(IntPtr address, Action<IntPtr> release, Handle owner = null)
            : base(IntPtr.Zero, true)
        {
            if (address == IntPtr.Zero)
            {
                throw new OutOfMemoryException();
            }
            bool added = false;
            owner?.DangerousAddRef(ref added);
            this.release = release;
            this.owner = owner;
            SetHandle(address);
        }

        public override bool IsInvalid => handle == IntPtr.Zero;

        /// <summary>Passes on a pointer into this, as long as it lives.</summary>
        public IntPtr Guard(IntPtr part) =>
            IsClosed ? throw new ObjectDisposedException("Samerun") : part;

        protected override bool ReleaseHandle()
        {
            release(handle);
            owner?.DangerousRelease();
            return true;
        }
    }

    /// <summary>A failure with a stable reason, such as "truncated", and a message for people.</summary>
    public sealed class SamerunException : Exception
    {
        public SamerunException(string reason, string message) : base(message)
        {
            Reason = reason;
        }

        public string Reason { get; }

        /// <summary>Of a service's refusal: whether trying again later may work.</summary>
        public bool Temporary { get; internal set; }
    }
}
