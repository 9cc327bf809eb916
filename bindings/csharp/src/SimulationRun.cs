using System;

namespace Samerun
{
    /// <summary>A live run of a game that is written in C#. It records itself, and makes no garbage
    /// in a frame.</summary>
    public sealed class SimulationRun : IDisposable
    {
        readonly Recorder recorder;
        bool stopped;

        /// <summary>For the two numbers, see <see cref="Recorder"/>.</summary>
        public SimulationRun(SimulationGame game, Start start, int checkpointTicks = 0,
                             int catchUpTicks = 0)
        {
            Header = game.HeaderOf(start);
            Stepper = new Stepper(game, Header);
            recorder = new Recorder(Header, Stepper.Hash(), checkpointTicks, catchUpTicks);
        }

        public Header Header { get; }
        public Simulation State => Stepper.State;
        public Clock Clock => recorder.Clock;

        /// <summary>Whether no tick can follow.</summary>
        public bool IsOver => stopped || State.Ended;

        internal Stepper Stepper { get; }

        /// <summary>Queues an event; see <see cref="Recorder.Input"/>.</summary>
        public bool Input(long timeNs, int channel, int value) =>
            recorder.Input(timeNs, channel, value);

        public bool Command(long timeNs, int player, byte[] bytes, int size) =>
            recorder.Command(timeNs, player, bytes, size);

        /// <summary>Call once a frame, after queueing its events: runs the ticks that are due and
        /// returns how many. The first call starts the clock.</summary>
        public int Advance(long nowNs)
        {
            int due = IsOver ? 0 : recorder.Advance(nowNs);
            int ticks = 0;
            while (ticks < due && Step())
            {
                ticks++;
            }
            return ticks;
        }

        /// <summary>Runs one tick whatever the time, for a host that never calls Advance. False if
        /// the run was over.</summary>
        public bool Step()
        {
            Inputs inputs = default(Inputs);
            stopped = IsOver || !recorder.Next(out inputs);
            if (!stopped)
            {
                recorder.Commit(Stepper.Step(inputs));
            }
            return !stopped;
        }

        /// <summary>Begins progress reports, before the first tick.</summary>
        public Progress BeginProgress(PaceLimits limits) => recorder.BeginProgress(limits);

        /// <summary>Ends the run and returns its replay.</summary>
        public byte[] Finish()
        {
            stopped = true;
            return recorder.Finish(Stepper.Result());
        }

        public void Dispose()
        {
            recorder.Dispose();
            Stepper.Dispose();
        }
    }
}
