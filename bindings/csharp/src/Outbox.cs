using System;
using System.Collections.Concurrent;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Runtime.Serialization;
using System.Threading;
using System.Threading.Tasks;

namespace Samerun
{
    /// <summary>A run on its way to a board, as it is kept in a file at any step.</summary>
    [DataContract]
    sealed class KeptRun
    {
        [DataMember] public string Board, Key, Database, Stamp, Setup;
        [DataMember] public long WaitedMs, StampDelayMs;
        [DataMember] public Dictionary<string, string> Params;
        [DataMember] public string Ticket, Token;
        [DataMember] public string Replay, Receipts;

        /// <summary>Why the last try at sending it failed, for the player; or null.</summary>
        public volatile string Delay;
    }

    /// <summary>The folder of a <see cref="Ranking"/>, and the sending of what is in it. It has a file
    /// for each run without a verdict, and a token for each database, so that one which is served by
    /// mistake costs neither a run nor a player.</summary>
    sealed class Outbox
    {
        const int FirstRetryMs = 250, SlowestRetryMs = 1500;
        const string RunSuffix = ".run", TokenSuffix = ".token";

        readonly Service service;
        readonly string playerName, folder;
        readonly ConcurrentDictionary<string, string> tokens = new ConcurrentDictionary<string, string>();
        readonly SemaphoreSlim joining = new SemaphoreSlim(1);
        readonly CancellationTokenSource open = new CancellationTokenSource();

        public Outbox(Service service, string playerName, string folder)
        {
            this.service = service;
            this.playerName = playerName;
            this.folder = Directory.CreateDirectory(folder).FullName;
        }

        public void Close() => open.Cancel();

        /// <summary>Tries until there is an answer or a final refusal.</summary>
        public async Task<T> Persist<T>(Func<Task<T>> attempt, Action<string> onDelay = null,
                                        CancellationToken cancel = default(CancellationToken))
        {
            for (int waitMs = FirstRetryMs; ; waitMs = Math.Min(2 * waitMs, SlowestRetryMs))
            {
                try
                {
                    return await attempt().ConfigureAwait(Platform.OneThread);
                }
                catch (Exception failure) when ((failure as SamerunException)?.Temporary ?? true)
                {
                    onDelay?.Invoke(failure is SamerunException
                        ? failure.Message
                        : "The leaderboard cannot be reached.");
                }
                using (var either = CancellationTokenSource.CreateLinkedTokenSource(cancel, open.Token))
                {
                    await Platform.Delay(waitMs, either.Token).ConfigureAwait(Platform.OneThread);
                }
            }
        }

        /// <summary>Does something with the player's token on that database, and joins first if there
        /// is none or the player has been erased.</summary>
        public async Task<T> AsPlayer<T>(string database, Func<string, Task<T>> act)
        {
            string token = await FindToken(database, null).ConfigureAwait(Platform.OneThread);
            try
            {
                return await act(token).ConfigureAwait(Platform.OneThread);
            }
            catch (SamerunException refusal) when (refusal.Reason == "unauthorized")
            {
                return await act(await FindToken(database, token).ConfigureAwait(Platform.OneThread))
                    .ConfigureAwait(Platform.OneThread);
            }
        }

        public async Task<string> TakeTicket(KeptRun run) => run.Ticket ?? await OnOwnDatabase(
            run, () => AsPlayer(run.Database, async token =>
            {
                string ticket = await service.GetTicket(run, token).ConfigureAwait(Platform.OneThread);
                run.Token = token;
                return run.Ticket = ticket;
            })).ConfigureAwait(Platform.OneThread);

        /// <summary>Sending twice is safe, so a run stays as it is until it has its verdict.</summary>
        public async Task<SentRun> Deliver(KeptRun run)
        {
            try
            {
                SentRun verdict = await Persist(() => Send(run), message =>
                    run.Delay = message + " Your run is kept, and will be sent.").ConfigureAwait(Platform.OneThread);
                Forget(run);
                return verdict;
            }
            catch (SamerunException)
            {
                Forget(run);
                throw;
            }
        }

        public IEnumerable<KeptRun> KeptRuns() => Directory.GetFiles(folder, "*" + RunSuffix)
            .Select(path => Json.Read<KeptRun>(File.ReadAllBytes(path)));

        public void Keep(KeptRun run) => Write(run.Key + RunSuffix, Json.Write(run));

        public void KeepToken(string database, string token)
        {
            tokens[database] = token;
            Write(Uri.EscapeDataString(database) + TokenSuffix, Json.Write(token));
        }

        async Task<SentRun> Send(KeptRun run)
        {
            await TakeTicket(run).ConfigureAwait(Platform.OneThread);
            return await OnOwnDatabase(run, async () =>
            {
                SentRun sent = await service.Send(run).ConfigureAwait(Platform.OneThread);
                run.Delay = null;
                return await service.WaitForVerdict(sent, run.Token, open.Token).ConfigureAwait(Platform.OneThread);
            }).ConfigureAwait(Platform.OneThread);
        }

        /// <summary>Another database knows nothing of a run, so its refusal is not final.</summary>
        async Task<T> OnOwnDatabase<T>(KeptRun run, Func<Task<T>> act)
        {
            try
            {
                return await act().ConfigureAwait(Platform.OneThread);
            }
            catch (SamerunException refusal) when (!refusal.Temporary)
            {
                await CheckDatabase(run.Database).ConfigureAwait(Platform.OneThread);
                throw;
            }
        }

        async Task CheckDatabase(string database)
        {
            if (await service.GetDatabase().ConfigureAwait(Platform.OneThread) != database)
            {
                throw new SamerunException(
                    "other_database", "The leaderboard is on another database for now.")
                { Temporary = true };
            }
        }

        async Task<string> FindToken(string database, string refused)
        {
            // WaitAsync would need the thread pool, which WebGL lacks.
            while (!joining.Wait(0))
            {
                await Platform.Delay(FirstRetryMs, open.Token).ConfigureAwait(Platform.OneThread);
            }
            try
            {
                string path = Path.Combine(folder, Uri.EscapeDataString(database) + TokenSuffix);
                if (!tokens.TryGetValue(database, out string token) && File.Exists(path))
                {
                    token = Json.Read<string>(File.ReadAllBytes(path));
                }
                if (token == null || token == refused)
                {
                    await CheckDatabase(database).ConfigureAwait(Platform.OneThread);
                    token = (await service.Join(playerName).ConfigureAwait(Platform.OneThread)).Token;
                    KeepToken(database, token);
                }
                return token;
            }
            finally
            {
                joining.Release();
            }
        }

        void Forget(KeptRun run)
        {
            run.Delay = null;
            File.Delete(Path.Combine(folder, run.Key + RunSuffix));
            Platform.FlushFiles();
        }

        /// <summary>A game that is killed meanwhile leaves the old file or the new one.</summary>
        void Write(string name, byte[] bytes)
        {
            string path = Path.Combine(folder, name), draft = path + ".new";
            try
            {
                File.WriteAllBytes(draft, bytes);
                if (File.Exists(path))
                {
                    File.Replace(draft, path, null);
                }
                else
                {
                    File.Move(draft, path);
                }
                Platform.FlushFiles();
            }
            catch (Exception failure) when (failure is IOException || failure is UnauthorizedAccessException)
            {
                // A full disk is no reason not to send a run. It is then kept in memory alone.
            }
        }
    }
}
