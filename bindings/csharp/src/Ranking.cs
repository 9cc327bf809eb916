using System;
using System.Collections.Generic;
using System.Linq;
using System.Threading;
using System.Threading.Tasks;

namespace Samerun
{
    /// <summary>Enters runs on one board without making a player wait, and without losing one. A run
    /// starts at once from the period's seed, and its ticket and receipts are fetched while it is
    /// played. From its end until its verdict it is kept in a folder, as is the player.</summary>
    public sealed class Ranking : IDisposable
    {
        readonly Service service;
        readonly string boardName;
        readonly Outbox outbox;

        /// <param name="address">The service's, such as "https://scores.example.com".</param>
        /// <param name="board">The board's name.</param>
        /// <param name="playerName">The name under which a new player joins.</param>
        /// <param name="folder">One that only this game and service use, such as a folder in Unity's
        /// Application.persistentDataPath.</param>
        public Ranking(string address, string board, string playerName, string folder)
        {
            service = new Service(address);
            boardName = board;
            outbox = new Outbox(service, playerName, folder);
        }

        /// <summary>The board as of the last <see cref="Refresh"/>.</summary>
        public Board Board { get; private set; }

        /// <summary>Reads the board, and waits for a service that is away. Call it before the first
        /// run, and between runs, so as to move on to each new period.</summary>
        public async Task Refresh(CancellationToken cancel = default(CancellationToken)) =>
            Board = await outbox.Persist(() => service.GetBoard(boardName), cancel: cancel)
                .ConfigureAwait(Platform.OneThread);

        /// <summary>Call as play starts, before the first tick of a run that was started from
        /// <c>Board.Start</c>.</summary>
        public Attempt Enter(SimulationRun run) => Enter(run.Header, run.BeginProgress);

        public Attempt Enter(Run run) => Enter(run.Header, run.BeginProgress);

        /// <summary>Sends the runs that were still kept when the game last closed. Call it once, as
        /// the game starts. Each task ends as that of <see cref="Attempt.Submit"/> does.</summary>
        public Task<SentRun>[] Resume() => outbox.KeptRuns().Select(outbox.Deliver).ToArray();

        /// <summary>A code with which <see cref="Recover"/> makes this the player on another device.
        /// </summary>
        public async Task<string> GetRecoveryCode() =>
            await outbox.AsPlayer(await service.GetDatabase().ConfigureAwait(Platform.OneThread), service.MakeCode)
                .ConfigureAwait(Platform.OneThread);

        public async Task<Account> Recover(string code)
        {
            string database = await service.GetDatabase().ConfigureAwait(Platform.OneThread);
            Account account = await service.Recover(code).ConfigureAwait(Platform.OneThread);
            outbox.KeepToken(database, account.Token);
            return account;
        }

        /// <summary>Stops sending. Runs that have no verdict yet stay in the folder.</summary>
        public void Dispose()
        {
            outbox.Close();
            service.Dispose();
        }

        Attempt Enter(Header header, Func<PaceLimits, Progress> beginProgress)
        {
            Board board = Board ??
                throw new SamerunException("invalid", "call Refresh before the first run is entered");
            var entry = new KeptRun
            {
                Board = boardName,
                Key = Guid.NewGuid().ToString("N"),
                Database = board.Database,
                Stamp = board.Stamp,
                WaitedMs = Math.Max(0, Progress.NowMs - board.AskedMs),
                StampDelayMs = board.DelayMs,
                Params = header.Params.ToDictionary(param => param.Name, param => param.ToString()),
                Setup = Convert.ToBase64String(header.Setup),
            };
            return new Attempt(service, outbox, entry, beginProgress(board.Limits), board.Timing);
        }
    }

    /// <summary>One run on its way to a board. To give it up, dispose of it.</summary>
    public sealed class Attempt : IDisposable
    {
        readonly Service service;
        readonly Outbox outbox;
        readonly KeptRun entry;
        readonly Progress progress;
        readonly bool timed;
        readonly List<Task> reports = new List<Task>();
        readonly CancellationTokenSource playing = new CancellationTokenSource();
        readonly Task ticket;
        volatile string problem;

        internal Attempt(Service service, Outbox outbox, KeptRun entry, Progress progress, bool timed)
        {
            this.service = service;
            this.outbox = outbox;
            this.entry = entry;
            this.progress = progress;
            this.timed = timed;
            Update();
            ticket = TakeTicket();
        }

        /// <summary>During play: how much pause is left, and whether the run is at risk.</summary>
        public ProgressStatus Status { get; private set; }

        /// <summary>Why the run may not rank, or has not been sent yet, as a sentence to show to the
        /// player. It is empty while all is well.</summary>
        public string Warning =>
            problem ?? entry.Delay ?? (timed && !playing.IsCancellationRequested ? Status.Warning : "");

        /// <summary>Call each frame, also while the run is paused.</summary>
        public void Update()
        {
            if (playing.IsCancellationRequested)
            {
                return;
            }
            string report = progress.Poll();
            if (report != null)
            {
                reports.RemoveAll(sent => sent.IsCompleted);
                reports.Add(Send(report));
            }
            Status = progress.Status;
        }

        /// <summary>Call with the result of the run's Finish, before the run is disposed of. The run
        /// is kept at once, and sent for as long as that takes. The task ends with its verdict, or
        /// with a <see cref="SamerunException"/> if the board refuses it for good.</summary>
        public async Task<SentRun> Submit(byte[] replay)
        {
            Update();
            playing.Cancel();
            entry.Replay = Convert.ToBase64String(replay);
            entry.Receipts = progress.Receipts;
            outbox.Keep(entry);
            await Task.WhenAll(reports.Concat(new[] { ticket })).ConfigureAwait(Platform.OneThread);
            entry.Receipts = progress.Receipts;
            progress.Dispose();
            outbox.Keep(entry);
            return await outbox.Deliver(entry).ConfigureAwait(Platform.OneThread);
        }

        /// <summary>Gives the run up, unless it has been submitted.</summary>
        public void Dispose()
        {
            if (!playing.IsCancellationRequested)
            {
                playing.Cancel();
                progress.Dispose();
            }
        }

        async Task Send(string report)
        {
            try
            {
                progress.AddReceipt(await service.GetReceipt(report).ConfigureAwait(Platform.OneThread));
            }
            catch (Exception)
            {
                // The next report takes its place.
            }
        }

        async Task TakeTicket()
        {
            try
            {
                await outbox.Persist(() => outbox.TakeTicket(entry), cancel: playing.Token)
                    .ConfigureAwait(Platform.OneThread);
            }
            catch (SamerunException refusal)
            {
                problem = "This run cannot rank. " + refusal.Message;
            }
            catch (OperationCanceledException)
            {
                // The delivery asks again.
            }
        }
    }
}
