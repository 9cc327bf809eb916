using System;
using System.IO;
using System.Runtime.InteropServices;

namespace Samerun
{
    /// <summary>Opens a library by its path, which .NET Standard 2.0 cannot do by itself.</summary>
    static class SharedLibrary
    {
        const int ResolveNow = 2;

        static bool OnWindows => RuntimeInformation.IsOSPlatform(OSPlatform.Windows);
        static bool OnLinux => RuntimeInformation.IsOSPlatform(OSPlatform.Linux);

        public static Handle Open(string path)
        {
            path = Path.GetFullPath(path);
            IntPtr library = OnWindows ? LoadLibraryW(path)
                : OnLinux ? Linux.dlopen(Native.Utf8(path), ResolveNow)
                : Unix.dlopen(Native.Utf8(path), ResolveNow);
            if (library == IntPtr.Zero)
            {
                throw new SamerunException("system", File.Exists(path)
                    ? $"{path} is not a library for this system; build the game's native module here"
                    : $"there is no file {path}");
            }
            return new Handle(library, Close);
        }

        public static IntPtr Find(Handle library, string name) =>
            OnWindows ? GetProcAddress(library, name)
            : OnLinux ? Linux.dlsym(library, name)
            : Unix.dlsym(library, name);

        static void Close(IntPtr library)
        {
            if (OnWindows)
            {
                FreeLibrary(library);
            }
            else if (OnLinux)
            {
                Linux.dlclose(library);
            }
            else
            {
                Unix.dlclose(library);
            }
        }

        [DllImport("kernel32", CharSet = CharSet.Unicode)] static extern IntPtr LoadLibraryW(string path);
        [DllImport("kernel32")] static extern IntPtr GetProcAddress(Handle library, string name);
        [DllImport("kernel32")] static extern int FreeLibrary(IntPtr library);

        static class Linux
        {
            [DllImport("libdl.so.2")] public static extern IntPtr dlopen(byte[] path, int flags);
            [DllImport("libdl.so.2")] public static extern IntPtr dlsym(Handle library, string name);
            [DllImport("libdl.so.2")] public static extern int dlclose(IntPtr library);
        }

        static class Unix
        {
            [DllImport("libdl")] public static extern IntPtr dlopen(byte[] path, int flags);
            [DllImport("libdl")] public static extern IntPtr dlsym(Handle library, string name);
            [DllImport("libdl")] public static extern int dlclose(IntPtr library);
        }
    }
}
