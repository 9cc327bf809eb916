using System;
using System.IO;
using System.Linq;
using System.Threading;
using System.Threading.Tasks;
using UnityEngine;

namespace Samerun
{
    /// <summary>Drives a run on Unity's real-time clock, and enters it on a board. It runs before other
    /// scripts, so their Update sees this frame's ticks.</summary>
    [DefaultExecutionOrder(-100)]
    public sealed class RunDriver : MonoBehaviour
    {
        const int BoardPatienceMs = 5000;

        [Tooltip("The service's address. Without one, runs are not ranked.")]
        public string service = "";

        public string board = "", playerName = "Player";

        Attempt attempt;
        Task refresh = Task.CompletedTask;
        bool starting, playing, paused, inBackground;

        public event Action Started;

        /// <summary>The run is over, with this replay.</summary>
        public event Action<byte[]> Finished;

        /// <summary>A verdict has come, on this run or on one that was kept from an earlier day.</summary>
        public event Action<SentRun> Judged;

        /// <summary>The present run, or the last one; null before the first.</summary>
        public SimulationRun Run { get; private set; }

        /// <summary>Null until the first Play, and without a service.</summary>
        public Ranking Ranking { get; private set; }

        /// <summary>Why the run may not rank, to show to the player; empty while all is well.</summary>
        public string Warning => Problem ?? attempt?.Warning ?? "";

        public bool Paused
        {
            get => paused;
            set => SetPause(value, inBackground);
        }

        static long NowNs => Clock.FromSeconds(Time.realtimeSinceStartupAsDouble);

        string Problem { get; set; }

        /// <summary>Gives up any run in play, and starts one from the board's seed. If the board cannot
        /// be read, the run is not ranked and <see cref="Warning"/> says so.</summary>
        public async Task Play(SimulationGame game)
        {
            if (starting)
            {
                return;
            }
            Abandon();
            starting = true;
            try
            {
                await ReadBoard();
            }
            finally
            {
                starting = false;
            }
            if (this == null)
            {
                return; // The scene has gone meanwhile.
            }
            Board ranked = Problem == null ? Ranking?.Board : null;
            var run = new SimulationRun(game, ranked?.StartOn(Screen.width, Screen.height) ?? Unranked(game));
            Run?.Dispose();
            Run = run;
            attempt = ranked == null ? null : Ranking.Enter(Run);
            playing = true;
            paused = false;
            Started?.Invoke();
        }

        /// <summary>Queues an event. Its time is on the clock of Time.realtimeSinceStartupAsDouble, as
        /// the Input System's are.</summary>
        public bool Input(double seconds, int channel, int value) =>
            playing && Run.Input(Clock.FromSeconds(seconds), channel, value);

        void Update()
        {
            if (!playing)
            {
                return;
            }
            Run.Advance(NowNs);
            attempt?.Update();
            if (Run.IsOver)
            {
                playing = false;
                byte[] replay = Run.Finish();
                if (attempt != null)
                {
                    Await(attempt.Submit(replay));
                }
                Finished?.Invoke(replay);
            }
        }

        void OnApplicationPause(bool isPaused) => SetPause(paused, isPaused);

        void OnDestroy()
        {
            Abandon();
            Run?.Dispose();
            Ranking?.Dispose();
        }

        static Start Unranked(SimulationGame game)
        {
            var start = new Start { Seed = Rng.SeedFromText(Guid.NewGuid().ToString()) };
            if (game.Params.Contains(Spawn.Aspect))
            {
                start.Params["aspect"] = Spawn.AspectOf(Screen.width, Screen.height);
            }
            return start;
        }

        async Task ReadBoard()
        {
            if (service == "")
            {
                return;
            }
            if (Ranking == null)
            {
                string folder = Uri.EscapeDataString(new Uri(service).Authority);
                Ranking = new Ranking(service, board, playerName,
                                      Path.Combine(Application.persistentDataPath, "samerun", folder));
                Array.ForEach(Ranking.Resume(), Await);
            }
            refresh = refresh.IsCompleted ? Ranking.Refresh() : refresh;
            await Task.WhenAny(refresh, Platform.Delay(BoardPatienceMs, CancellationToken.None));
            if (refresh.IsFaulted || Ranking.Board == null)
            {
                Problem = "This run will not rank. " +
                          (refresh.Exception?.InnerException.Message ?? "The leaderboard cannot be reached.");
            }
        }

        async void Await(Task<SentRun> sent)
        {
            try
            {
                SentRun verdict = await sent;
                Judged?.Invoke(verdict);
            }
            catch (SamerunException refusal)
            {
                Judged?.Invoke(new SentRun { Status = "rejected", Reason = refusal.Reason, Message = refusal.Message });
            }
            catch (OperationCanceledException)
            {
                // The run stays kept, and is sent next time.
            }
        }

        void SetPause(bool byPlayer, bool bySystem)
        {
            bool was = paused || inBackground;
            paused = byPlayer;
            inBackground = bySystem;
            if (playing && !was && (paused || inBackground))
            {
                Run.Clock.Pause(NowNs);
            }
            else if (playing && was && !paused && !inBackground)
            {
                Run.Clock.Resume(NowNs);
            }
        }

        void Abandon()
        {
            playing = false;
            attempt?.Dispose();
            attempt = null;
            Problem = null;
        }
    }
}
