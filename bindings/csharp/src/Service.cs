using System;
using System.Collections.Generic;
using System.Globalization;
using System.Net.Http;
using System.Net.Http.Headers;
using System.Runtime.Serialization;
using System.Threading;
using System.Threading.Tasks;

namespace Samerun
{
    /// <summary>A player. Keep the token: it is the only way back to their runs.</summary>
    [DataContract]
    public sealed class Account
    {
        [DataMember(Name = "id", EmitDefaultValue = false)] public long Id;
        [DataMember(Name = "name")] public string Name;
        [DataMember(Name = "token", EmitDefaultValue = false)] public string Token;
    }

    /// <summary>Leave for one run, which must start from just this.</summary>
    public sealed class Ticket : Start
    {
        public string Text, Period;
    }

    /// <summary>A run that has been sent.</summary>
    [DataContract]
    public sealed class SentRun
    {
        [DataMember(Name = "id")] public long Id;

        /// <summary>"pending", "verified", "flagged" or "rejected".</summary>
        [DataMember(Name = "status")] public string Status;

        [DataMember(Name = "reason")] public string Reason;
        [DataMember(Name = "message")] public string Message;
        [DataMember(Name = "score")] public long? Score;
        [DataMember(Name = "rank")] public long? Rank;
    }

    /// <summary>A line of a board.</summary>
    [DataContract]
    public sealed class Entry
    {
        [DataMember(Name = "rank")] public long Rank;
        [DataMember(Name = "name")] public string Name;
        [DataMember(Name = "score")] public long Score;
        [DataMember(Name = "run")] public long Run;
        [DataMember(Name = "stats")] public Dictionary<string, long> Stats;
    }

    /// <summary>A client of `samerun serve`. A refusal is a <see cref="SamerunException"/> with a
    /// stable reason and a sentence for the player; no answer is HttpClient's own exception.</summary>
    public sealed class Service : IDisposable
    {
        static readonly TimeSpan PollInterval = TimeSpan.FromMilliseconds(250);

        readonly HttpClient http;

        public Service(string address)
        {
            http = new HttpClient { BaseAddress = new Uri(address.TrimEnd('/') + "/v1/") };
        }

        /// <summary>The player's token, from <see cref="Join"/> or from an earlier day.</summary>
        public string Token { get; set; }

        public async Task<Account> Join(string name)
        {
            var account = await Ask<Account>("players", Json.Write(new Account { Name = name }))
                .ConfigureAwait(false);
            Token = account.Token;
            return account;
        }

        /// <summary>Ask as play starts. The board may take the proposal's parameters and setup.</summary>
        public async Task<Ticket> GetTicket(string board, Start proposal = null)
        {
            var request = new Terms
            {
                Params = proposal?.Params,
                Setup = proposal?.Setup.Length > 0 ? Convert.ToBase64String(proposal.Setup) : null,
            };
            var terms = await Ask<Terms>($"boards/{Escape(board)}/tickets", Json.Write(request))
                .ConfigureAwait(false);
            return new Ticket
            {
                Text = terms.Ticket,
                Period = terms.Period,
                Seed = ulong.Parse(terms.Seed, CultureInfo.InvariantCulture),
                Params = terms.Params,
                Setup = Convert.FromBase64String(terms.Setup ?? ""),
            };
        }

        /// <summary>Reports the run's digest, so that a slow upload is not taken for slow play, and
        /// then sends the replay. After a failure, call it again with the same two.</summary>
        public async Task<SentRun> Send(Ticket ticket, byte[] replay)
        {
            string query = "?ticket=" + Escape(ticket.Text);
            using (var player = new Player(replay))
            {
                var finish = new Finish { Digest = Verdict.HexOf(player.ClaimedDigest) };
                await Exchange("finishes" + query, Json.Write(finish)).ConfigureAwait(false);
            }
            return await Ask<SentRun>("runs" + query, replay).ConfigureAwait(false);
        }

        /// <summary>Waits until the run is no longer pending.</summary>
        public async Task<SentRun> WaitForVerdict(
            SentRun run, CancellationToken cancel = default(CancellationToken))
        {
            while (run.Status == "pending")
            {
                await Task.Delay(PollInterval, cancel).ConfigureAwait(false);
                run = await Ask<SentRun>($"runs/{run.Id}").ConfigureAwait(false);
            }
            return run;
        }

        /// <summary>A page of a board, of the present period unless one is named; from its top, or
        /// around a player's id.</summary>
        public async Task<Entry[]> GetEntries(
            string board, int limit = 100, int offset = 0, long? around = null, string period = null)
        {
            string path = $"boards/{Escape(board)}?limit={limit}" +
                          (around == null ? $"&offset={offset}" : $"&around={around}") +
                          (period == null ? "" : "&period=" + Escape(period));
            return (await Ask<Page>(path).ConfigureAwait(false)).Entries;
        }

        public Task<byte[]> GetReplay(long run) => Exchange($"runs/{run}/replay", null);

        public void Dispose() => http.Dispose();

        static string Escape(string text) => Uri.EscapeDataString(text);

        async Task<T> Ask<T>(string path, byte[] body = null) =>
            Json.Read<T>(await Exchange(path, body).ConfigureAwait(false));

        /// <summary>A GET, or with a body a POST.</summary>
        async Task<byte[]> Exchange(string path, byte[] body)
        {
            var request = new HttpRequestMessage(body == null ? HttpMethod.Get : HttpMethod.Post, path);
            request.Content = body == null ? null : new ByteArrayContent(body);
            request.Headers.Authorization =
                Token == null ? null : new AuthenticationHeaderValue("Bearer", Token);
            using (request)
            using (HttpResponseMessage response = await http.SendAsync(request).ConfigureAwait(false))
            {
                byte[] answer = await response.Content.ReadAsByteArrayAsync().ConfigureAwait(false);
                if (!response.IsSuccessStatusCode &&
                    response.Content.Headers.ContentType?.MediaType == "application/json")
                {
                    var refusal = Json.Read<Refusal>(answer);
                    throw new SamerunException(refusal.Reason, refusal.Message);
                }
                response.EnsureSuccessStatusCode();
                return answer;
            }
        }

#pragma warning disable 649 // The serialiser sets these fields.
        [DataContract]
        sealed class Terms
        {
            [DataMember(Name = "ticket", EmitDefaultValue = false)] public string Ticket;
            [DataMember(Name = "period", EmitDefaultValue = false)] public string Period;
            [DataMember(Name = "seed", EmitDefaultValue = false)] public string Seed;
            [DataMember(Name = "setup", EmitDefaultValue = false)] public string Setup;
            [DataMember(Name = "params", EmitDefaultValue = false)] public Dictionary<string, string> Params;
        }

        [DataContract]
        sealed class Finish
        {
            [DataMember(Name = "digest")] public string Digest;
        }

        [DataContract]
        sealed class Page
        {
            [DataMember(Name = "entries")] public Entry[] Entries;
        }

        [DataContract]
        sealed class Refusal
        {
            [DataMember(Name = "reason")] public string Reason;
            [DataMember(Name = "message")] public string Message;
        }
#pragma warning restore 649
    }
}
