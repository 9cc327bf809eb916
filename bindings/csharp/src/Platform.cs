using System;
using System.Net.Http;
using System.Net.Http.Headers;
using System.Runtime.InteropServices;
using System.Threading;
using System.Threading.Tasks;

namespace Samerun
{
    /// <summary>All that the client asks of its runtime. The Unity package has a file of its own in the
    /// place of this one.</summary>
    sealed class Platform : IDisposable
    {
        /// <summary>For ConfigureAwait: whether work must go on in the thread that began it.</summary>
        public const bool OneThread = false;

        // A service groups desyncs by this.
        static readonly string UserAgent =
            $"samerun-csharp ({Environment.OSVersion.Platform} {RuntimeInformation.ProcessArchitecture})";

        readonly HttpClient http = new HttpClient { Timeout = Timeout.InfiniteTimeSpan };

        public static Task Delay(int ms, CancellationToken cancel) => Task.Delay(ms, cancel);

        /// <summary>Follows each change to a file, for a runtime whose files do not last by themselves.
        /// </summary>
        public static void FlushFiles()
        {
        }

        /// <summary>A GET, or with a body a POST. <paramref name="inspect"/> first gets the status, and
        /// the answer if that is JSON. Any status but success throws.</summary>
        public async Task<byte[]> Exchange(
            Uri address, byte[] body, string token, TimeSpan timeout, Action<int, byte[]> inspect)
        {
            var request = new HttpRequestMessage(body == null ? HttpMethod.Get : HttpMethod.Post, address);
            request.Content = body == null ? null : new ByteArrayContent(body);
            request.Headers.TryAddWithoutValidation("User-Agent", UserAgent);
            request.Headers.Authorization =
                token == null ? null : new AuthenticationHeaderValue("Bearer", token);
            using (request)
            using (var limit = new CancellationTokenSource(timeout))
            using (HttpResponseMessage response =
                   await http.SendAsync(request, limit.Token).ConfigureAwait(OneThread))
            {
                byte[] answer = await response.Content.ReadAsByteArrayAsync().ConfigureAwait(OneThread);
                bool isJson = response.Content.Headers.ContentType?.MediaType == "application/json";
                inspect((int)response.StatusCode, isJson ? answer : null);
                response.EnsureSuccessStatusCode();
                return answer;
            }
        }

        public void Dispose() => http.Dispose();
    }
}
