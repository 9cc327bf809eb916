using System;
using System.Collections.Generic;
using System.Globalization;
using System.Linq;
using System.Runtime.Serialization;
using System.Text;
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

#pragma warning disable 649 // The serialiser sets these fields.
    /// <summary>A board in its present period.</summary>
    [DataContract]
    public sealed class Board
    {
        [DataMember(Name = "title")] public string Title;
        [DataMember(Name = "period")] public string Period;
        [DataMember(Name = "timing")] public bool Timing;

        [DataMember(Name = "database")] internal string Database;
        [DataMember(Name = "stamp")] internal string Stamp;
        internal long AskedMs, DelayMs;

        [DataMember(Name = "seed")] string seed;
        [DataMember(Name = "setup")] string setup;
        [DataMember(Name = "params")] Dictionary<string, Bounds> bounds;
        [DataMember(Name = "late_percent")] uint latePercent;
        [DataMember(Name = "late_seconds")] uint lateSeconds;
        [DataMember(Name = "max_pause_seconds")] uint maxPauseSeconds;
        [DataMember(Name = "pauses_per_minute")] uint pausesPerMinute;

        /// <summary>The seed, setup and default parameters of a ranked run.</summary>
        public Start Start => new Start
        {
            Seed = ulong.Parse(seed, CultureInfo.InvariantCulture),
            Params = bounds.ToDictionary(param => param.Key, param => param.Value.Default),
            Setup = Convert.FromBase64String(setup),
        };

        /// <summary>The same with the aspect of a screen, as nearly as the board allows it.</summary>
        public Start StartOn(int width, int height)
        {
            Start start = Start;
            if (bounds.TryGetValue("aspect", out Bounds aspect))
            {
                start.Params["aspect"] =
                    Fx.Clamp(Fx.Ratio(width, height), Fx.Parse(aspect.Min), Fx.Parse(aspect.Max)).ToString();
            }
            return start;
        }

        public PaceLimits Limits => new PaceLimits
        {
            LatePercent = latePercent,
            LateSeconds = lateSeconds,
            MaxPauseSeconds = maxPauseSeconds,
            PausesPerMinute = pausesPerMinute,
        };

        [DataContract]
        sealed class Bounds
        {
            [DataMember(Name = "default")] public string Default;
            [DataMember(Name = "min")] public string Min;
            [DataMember(Name = "max")] public string Max;
        }
    }
#pragma warning restore 649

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
    /// stable reason and a sentence for the player; no answer is another exception.
    /// <see cref="Ranking"/> makes these requests for you, and makes them again after a failure.</summary>
    public sealed class Service : IDisposable
    {
        static readonly TimeSpan ReportTimeout = TimeSpan.FromSeconds(10);
        static readonly TimeSpan RequestTimeout = TimeSpan.FromSeconds(20);
        const int PollMs = 250, SlowestBytesPerMs = 5;

        readonly Platform platform = new Platform();
        readonly Uri routes;

        public Service(string address)
        {
            routes = new Uri(address.TrimEnd('/') + "/v1/");
        }

        /// <summary>The player's token, from <see cref="Join"/> or from an earlier day.</summary>
        public string Token { get; set; }

        public async Task<Account> Join(string name)
        {
            var account = await Ask<Account>("players", Json.Write(new Account { Name = name }))
                .ConfigureAwait(Platform.OneThread);
            Token = account.Token;
            return account;
        }

        /// <summary>Acts from now on as the player of a recovery code.</summary>
        public async Task<Account> Recover(string code)
        {
            var account = await Ask<Account>("recoveries", Json.Write(new Recovery { Code = code }))
                .ConfigureAwait(Platform.OneThread);
            Token = account.Token;
            return account;
        }

        public async Task<Board> GetBoard(string name)
        {
            long askedMs = Progress.NowMs;
            var board = await Ask<Board>($"boards/{Escape(name)}?limit=1").ConfigureAwait(Platform.OneThread);
            board.AskedMs = askedMs;
            board.DelayMs = Math.Max(0, Progress.NowMs - askedMs);
            return board;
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
                .ConfigureAwait(Platform.OneThread);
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
                await Exchange("finishes" + query, Json.Write(finish), Token).ConfigureAwait(Platform.OneThread);
            }
            return await Ask<SentRun>("runs" + query, replay).ConfigureAwait(Platform.OneThread);
        }

        /// <summary>Waits until the run is no longer pending.</summary>
        public Task<SentRun> WaitForVerdict(
            SentRun run, CancellationToken cancel = default(CancellationToken)) =>
            WaitForVerdict(run, Token, cancel);

        /// <summary>A page of a board, of the present period unless one is named; from its top, or
        /// around a player's id.</summary>
        public async Task<Entry[]> GetEntries(
            string board, int limit = 100, int offset = 0, long? around = null, string period = null)
        {
            string path = $"boards/{Escape(board)}?limit={limit}" +
                          (around == null ? $"&offset={offset}" : $"&around={around}") +
                          (period == null ? "" : "&period=" + Escape(period));
            return (await Ask<Page>(path).ConfigureAwait(Platform.OneThread)).Entries;
        }

        public Task<byte[]> GetReplay(long run) => Exchange($"runs/{run}/replay", null, Token);

        public void Dispose() => platform.Dispose();

        /// <summary>The address of a room's WebSocket.</summary>
        internal async Task<Uri> EnterRoom(string board, bool watch, RoomRequest request)
        {
            string path = $"boards/{Escape(board)}/{(watch ? "spectators" : "rooms")}";
            // A player who has lost the link must get a second try before the seat is given up.
            byte[] pass = await Exchange(path, Json.Write(request), Token, TimeSpan.FromSeconds(6))
                .ConfigureAwait(Platform.OneThread);
            string socket = Json.Read<RoomPass>(pass).Socket;
            var address = new Uri(routes, socket[0] == '/' ? ".." + socket : socket);
            return new Uri("ws" + address.AbsoluteUri.Substring("http".Length));
        }

        internal async Task<string> GetDatabase() =>
            (await Ask<Database>("database").ConfigureAwait(Platform.OneThread)).Id;

        internal async Task<string> MakeCode(string token) =>
            (await Ask<Recovery>("me/codes", new byte[0], token).ConfigureAwait(Platform.OneThread)).Code;

        internal async Task<string> GetReceipt(string report) => Encoding.UTF8.GetString(
            await Exchange("receipts", Encoding.UTF8.GetBytes(report), null, ReportTimeout)
                .ConfigureAwait(Platform.OneThread));

        internal async Task<string> GetTicket(KeptRun run, string token)
        {
            var request = new Terms
            {
                Key = run.Key,
                Stamp = run.Stamp,
                Params = run.Params,
                Setup = run.Setup == "" ? null : run.Setup,
            };
            return (await Ask<Terms>($"boards/{Escape(run.Board)}/tickets", Json.Write(request), token)
                .ConfigureAwait(Platform.OneThread)).Ticket;
        }

        internal Task<SentRun> Send(KeptRun run)
        {
            byte[] receipts = Encoding.UTF8.GetBytes(run.Receipts);
            return Ask<SentRun>(
                $"runs?ticket={Escape(run.Ticket)}&receipts_bytes={receipts.Length}" +
                $"&waited_ms={run.WaitedMs}&stamp_delay_ms={run.StampDelayMs}",
                receipts.Concat(Convert.FromBase64String(run.Replay)).ToArray(), run.Token);
        }

        internal async Task<SentRun> WaitForVerdict(SentRun run, string token, CancellationToken cancel)
        {
            while (run.Status == "pending")
            {
                await Platform.Delay(PollMs, cancel).ConfigureAwait(Platform.OneThread);
                run = await Ask<SentRun>($"runs/{run.Id}", null, token).ConfigureAwait(Platform.OneThread);
            }
            return run;
        }

        static string Escape(string text) => Uri.EscapeDataString(text);

        async Task<T> Ask<T>(string path, byte[] body = null, string token = null) =>
            Json.Read<T>(await Exchange(path, body, token ?? Token).ConfigureAwait(Platform.OneThread));

        /// <summary>A GET, or with a body a POST.</summary>
        Task<byte[]> Exchange(string path, byte[] body, string token, TimeSpan? timeout = null)
        {
            TimeSpan upload = TimeSpan.FromMilliseconds((body?.Length ?? 0) / SlowestBytesPerMs);
            return platform.Exchange(
                new Uri(routes, path), body, token, timeout ?? RequestTimeout + upload, ThrowIfRefused);
        }

        /// <summary>A proxy speaks no JSON. If it finds fault with the request itself, it always will.
        /// </summary>
        static void ThrowIfRefused(int status, byte[] json)
        {
            Refusal refusal = status >= 300 && json != null ? Json.Read<Refusal>(json) : null;
            if (refusal?.Reason != null)
            {
                throw new SamerunException(refusal.Reason, refusal.Message)
                { Temporary = status == 429 || status >= 500 };
            }
            if (status == 413 || status == 414 || status == 431)
            {
                throw new SamerunException("too_large", "That is more than the server takes at once.");
            }
            if (status == 400)
            {
                throw new SamerunException("bad_request", "The server did not understand this request.");
            }
        }

#pragma warning disable 649 // The serialiser sets these fields.
        [DataContract]
        sealed class Terms
        {
            [DataMember(Name = "ticket", EmitDefaultValue = false)] public string Ticket;
            [DataMember(Name = "key", EmitDefaultValue = false)] public string Key;
            [DataMember(Name = "stamp", EmitDefaultValue = false)] public string Stamp;
            [DataMember(Name = "period", EmitDefaultValue = false)] public string Period;
            [DataMember(Name = "seed", EmitDefaultValue = false)] public string Seed;
            [DataMember(Name = "setup", EmitDefaultValue = false)] public string Setup;
            [DataMember(Name = "params", EmitDefaultValue = false)] public Dictionary<string, string> Params;
        }

        [DataContract]
        sealed class Database
        {
            [DataMember(Name = "id")] public string Id;
        }

        [DataContract]
        sealed class Recovery
        {
            [DataMember(Name = "code")] public string Code;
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
