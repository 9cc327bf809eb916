using System.Collections.Generic;
using System.Linq;
using System.Runtime.Serialization;
using System.Text;

namespace Samerun
{
    /// <summary>What a run came to.</summary>
    public sealed class Result
    {
        public long Score;

        /// <summary>The game ended the run; the player did not just stop.</summary>
        public bool Ended;

        public Dictionary<string, long> Stats = new Dictionary<string, long>();

        internal static Result From(Native.Result result) => new Result
        {
            Score = result.Score,
            Ended = result.Ended != 0,
            Stats = result.Stats.Take((int)result.StatCount).ToDictionary(s => s.Name, s => s.Value),
        };

        internal Native.Result ToNative()
        {
            var stats = Stats.Select(s => new Native.Stat { Name = Native.Name(s.Key), Value = s.Value });
            return new Native.Result
            {
                Score = Score,
                Ended = (byte)(Ended ? 1 : 0),
                StatCount = (uint)Stats.Count,
                Stats = Native.Padded(stats.ToArray(), Native.MaxStats, "stats"),
            };
        }
    }

    /// <summary>What running a replay showed.</summary>
    [DataContract]
    public sealed class Verdict
    {
        [DataMember(Name = "ok")] public bool Ok;
        [DataMember(Name = "score")] public long Score;
        [DataMember(Name = "ticks")] public int Ticks;
        [DataMember(Name = "finished")] public bool Finished;
        [DataMember(Name = "digest")] public string Digest = HexOf(0);
        [DataMember(Name = "stats")] public Dictionary<string, long> Stats = new Dictionary<string, long>();

        /// <summary>Unless it is ok: a stable word such as "desync", and a sentence.</summary>
        [DataMember(Name = "reason", EmitDefaultValue = false)] public string Reason;
        [DataMember(Name = "message", EmitDefaultValue = false)] public string Message;

        /// <summary>What `samerun verify --json` prints, and a board's verifier must.</summary>
        public string ToJson() => Encoding.UTF8.GetString(Json.Write(this));

        internal static string HexOf(ulong digest) => digest.ToString("x16");

        internal static Verdict From(Native.Verdict verdict)
        {
            Result result = Result.From(verdict.Result);
            bool ok = verdict.Error.Status == 0;
            return new Verdict
            {
                Ok = ok,
                Score = result.Score,
                Ticks = (int)verdict.Ticks,
                Finished = result.Ended,
                Digest = HexOf(verdict.Digest),
                Stats = result.Stats,
                Reason = ok ? null : verdict.Error.Reason,
                Message = ok ? null : Native.Text(verdict.Error.Message),
            };
        }
    }
}
