using System;
using System.Collections.Concurrent;
using System.IO;
using System.Net.WebSockets;
using System.Runtime.Serialization;
using System.Threading;
using System.Threading.Tasks;

namespace Samerun
{
    /// <summary>Keeps a <see cref="Match"/> connected to its room on a service, and connects again when
    /// the connection is lost. No call waits for the network. In Unity's WebGL, which has no sockets,
    /// carry the match's messages yourself.</summary>
    public sealed class RoomLink : IDisposable
    {
        const long NsPerMs = 1000000, RetryNs = 500 * NsPerMs, PatienceNs = 45000 * NsPerMs;
        const int MaxSilenceMs = 5000, ConnectMs = 10000, MaxMessageBytes = 80 << 10;

        readonly Service service;
        readonly string board, room;
        readonly bool watch;
        readonly Match match;
        Connection connection;
        long? lostNs;
        long openedNs, retryNs = long.MinValue;

        /// <param name="service">Its token is the player's. A spectator needs none.</param>
        /// <param name="board">The board's name.</param>
        /// <param name="match">It must outlast the link.</param>
        /// <param name="room">The room's code, or null for a quick match.</param>
        /// <param name="watch">Whether to be a spectator.</param>
        public RoomLink(Service service, string board, Match match, string room = null, bool watch = false)
        {
            this.service = service;
            this.board = board;
            this.match = match;
            this.room = room;
            this.watch = watch;
        }

        public bool IsConnected => connection?.IsOpen ?? false;

        /// <summary>Call once a frame in place of <see cref="Match.Advance"/>. Throws once the room is out
        /// of reach for good, or the match has failed.</summary>
        public int Advance(long nowNs)
        {
            bool hasEnded = connection?.Life.IsCompleted ?? false;
            while (connection != null && connection.Inbox.TryDequeue(out byte[] arrived))
            {
                match.Receive(nowNs, arrived);
                lostNs = null;
            }
            int ticks = match.Advance(nowNs);
            for (byte[] message; (message = match.TakeMessage()) != null;)
            {
                connection?.Send(message);
            }
            MatchInfo info = match.Info;
            openedNs = IsConnected ? openedNs : nowNs;
            if (hasEnded || Math.Min(info.SilentMs, (nowNs - openedNs) / NsPerMs) > MaxSilenceMs)
            {
                HangUp(nowNs);
            }
            // One who is watching the end of a match that is decided needs no server for that.
            bool playsOut = info.Standing != MatchStanding.Pending && info.Phase != MatchPhase.Over;
            if (connection == null && nowNs >= retryNs && !playsOut)
            {
                connection = new Connection(service.EnterRoom(board, watch, MakeRequest(info)));
            }
            return ticks;
        }

        public void Dispose() => connection?.Dispose();

        void HangUp(long nowNs)
        {
            var refusal = connection.Life.Exception?.InnerException as SamerunException;
            connection.Dispose();
            connection = null;
            lostNs = lostNs ?? nowNs;
            retryNs = nowNs + RetryNs;
            if ((refusal != null && !refusal.Temporary) || nowNs - lostNs > PatienceNs)
            {
                throw refusal ?? new SamerunException("unreachable", "The room cannot be reached.");
            }
        }

        /// <summary>It goes back to the match that it has not seen to its end, or else to its room.</summary>
        RoomRequest MakeRequest(MatchInfo info)
        {
            bool returns = info.Standing == MatchStanding.Pending && (watch || info.Player >= 0);
            string code = match.Room.Code;
            return new RoomRequest
            {
                Game = match.Header.Game,
                Rules = match.Header.Rules,
                Match = returns ? info.Id : 0,
                Room = code == "" ? room : code,
            };
        }

        sealed class Connection : IDisposable
        {
            readonly ClientWebSocket socket = new ClientWebSocket();
            readonly CancellationTokenSource closing = new CancellationTokenSource();
            Task sending = Task.CompletedTask;
            volatile bool isOpen;

            public Connection(Task<Uri> address)
            {
                Life = Task.Run(() => Listen(address));
            }

            public ConcurrentQueue<byte[]> Inbox { get; } = new ConcurrentQueue<byte[]>();
            public Task Life { get; }
            public bool IsOpen => isOpen;

            /// <summary>A socket takes one message at a time. A failure shows in listening.</summary>
            public void Send(byte[] message)
            {
                if (isOpen)
                {
                    var bytes = new ArraySegment<byte>(message);
                    sending = sending.ContinueWith(
                        _ => socket.SendAsync(bytes, WebSocketMessageType.Binary, true, closing.Token),
                        TaskScheduler.Default).Unwrap();
                }
            }

            public void Dispose()
            {
                isOpen = false;
                closing.Cancel();
                socket.Dispose();
            }

            async Task Listen(Task<Uri> address)
            {
                Uri room = await address;
                closing.CancelAfter(ConnectMs);
                await socket.ConnectAsync(room, closing.Token);
                closing.CancelAfter(Timeout.Infinite);
                isOpen = true;
                var space = new ArraySegment<byte>(new byte[4096]);
                for (var message = new MemoryStream(); message.Length <= MaxMessageBytes;)
                {
                    WebSocketReceiveResult got = await socket.ReceiveAsync(space, closing.Token);
                    if (got.MessageType != WebSocketMessageType.Binary)
                    {
                        return;
                    }
                    message.Write(space.Array, 0, got.Count);
                    if (got.EndOfMessage)
                    {
                        Inbox.Enqueue(message.ToArray());
                        message.SetLength(0);
                    }
                }
            }
        }
    }

#pragma warning disable 649 // The serialiser sets the field.
    [DataContract]
    sealed class RoomPass
    {
        [DataMember(Name = "socket")] public string Socket;
    }

    [DataContract]
    sealed class RoomRequest
    {
        [DataMember(Name = "game")] public string Game;
        [DataMember(Name = "rules")] public long Rules;
        [DataMember(Name = "match", EmitDefaultValue = false)] public long Match;
        [DataMember(Name = "room", EmitDefaultValue = false)] public string Room;
    }
}
