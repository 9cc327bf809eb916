// A player of online matches, for csharp.test.mjs.
using System;
using System.Diagnostics;
using System.Threading;
using Samerun;

static partial class Tests
{
    /// <summary>Plays one match of sumo by walking out of the ring, and prints how it ended.</summary>
    public static void PlaysAMatch(string address, string module)
    {
        using (Game game = Game.Load(module))
        using (var service = new Service(address))
        using (var match = new Match(game))
        using (var link = new RoomLink(service, "sumo", match, "mono"))
        {
            service.Join("Zoë").Wait();
            match.SetReady(true);
            var watch = Stopwatch.StartNew();
            while (match.Info.Phase != MatchPhase.Over || match.Info.Standing == MatchStanding.Pending)
            {
                long nowNs = watch.Elapsed.Ticks * 100;
                match.Run?.Input(nowNs, 1, 4);
                link.Advance(nowNs);
                Thread.Sleep(15);
            }
            MatchPlayer own = match.Players[match.Info.Player];
            Expect(match.Room.Code == "MONO" && match.Room.MaxPlayers == 4, "the room");
            Expect(match.Room.Members[match.Room.Member].Name == "Zoë", "its member");
            Console.Write(
                $"{match.Info.Standing} {match.Run.Digest:x16} {own.Name} {own.Place} {own.RatingChange}");
        }
    }
}
