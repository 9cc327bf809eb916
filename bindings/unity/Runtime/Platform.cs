using System;
using System.IO;
using System.Threading;
using System.Threading.Tasks;
using UnityEngine;
using UnityEngine.Networking;

namespace Samerun
{
    /// <summary>The client on UnityWebRequest. WebGL has no sockets, threads or timers, so everything
    /// here waits by looking again each frame, on the main thread.</summary>
    sealed class Platform : IDisposable
    {
        public const bool OneThread = true;

        bool disposed;

        public static async Task Delay(int ms, CancellationToken cancel)
        {
            double due = Time.realtimeSinceStartupAsDouble + ms / 1000.0;
            do
            {
                await Task.Yield();
                cancel.ThrowIfCancellationRequested();
            } while (Time.realtimeSinceStartupAsDouble < due);
        }

#if UNITY_WEBGL && !UNITY_EDITOR
        /// <summary>A page's files are in memory until they are copied to the browser's storage.</summary>
        [System.Runtime.InteropServices.DllImport("__Internal", EntryPoint = "samerun_flush_files")]
        public static extern void FlushFiles();
#else
        public static void FlushFiles()
        {
        }
#endif

        public async Task<byte[]> Exchange(
            Uri address, byte[] body, string token, TimeSpan timeout, Action<int, byte[]> inspect)
        {
            using (var request = new UnityWebRequest(address, body == null ? "GET" : "POST"))
            {
                request.downloadHandler = new DownloadHandlerBuffer();
                request.uploadHandler = body?.Length > 0 ? new UploadHandlerRaw(body) : null;
                request.timeout = (int)Math.Ceiling(timeout.TotalSeconds);
                if (token != null)
                {
                    request.SetRequestHeader("Authorization", "Bearer " + token);
                }
                request.SendWebRequest();
                while (!request.isDone && !disposed)
                {
                    await Task.Yield();
                }
                if (disposed)
                {
                    throw new OperationCanceledException();
                }
                byte[] answer = request.downloadHandler.data ?? new byte[0];
                if (request.result != UnityWebRequest.Result.ConnectionError)
                {
                    string type = request.GetResponseHeader("Content-Type") ?? "";
                    inspect((int)request.responseCode,
                            type.StartsWith("application/json", StringComparison.Ordinal) ? answer : null);
                }
                return request.result == UnityWebRequest.Result.Success
                    ? answer
                    : throw new IOException($"{address.Host}: {request.error}");
            }
        }

        public void Dispose() => disposed = true;
    }
}
