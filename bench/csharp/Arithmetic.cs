// Times Fx beside long and beside C, each as results[i] = a[i] op b[i].
using System;
using System.Linq;
using System.Runtime.InteropServices;
using Samerun;

static class Arithmetic
{
    const int Count = 4096, Repeats = 20, Rounds = 400;
    const double Target = 3;

    [DllImport("csharp_peer")] static extern double peer_cpu_seconds();
    [DllImport("csharp_peer")] static extern void peer_multiply(long[] a, long[] b, long[] results, int count);

    static void Main()
    {
        Rng rng = Rng.Stream(1, "arguments");
        Func<Fx[]> draw = () => Enumerable.Range(0, Count).Select(i => rng.RangeFx(-100, 100)).ToArray();
        Fx[] a = draw(), b = draw(), results = draw();
        long[] rawA = Raw(a), rawB = Raw(b), rawResults = Raw(results);

        Compare("add", () => Add(a, b, results), "long", () => Add(rawA, rawB, rawResults));
        Compare("multiply", () => Multiply(a, b, results), "C", () => peer_multiply(rawA, rawB, rawResults, Count));
        if (!Raw(results).SequenceEqual(rawResults))
        {
            throw new Exception("the products are not C's");
        }
    }

    static long[] Raw(Fx[] numbers) => numbers.Select(x => x.Raw).ToArray();

    static void Add(long[] a, long[] b, long[] results)
    {
        for (int i = 0; i < results.Length; i++)
        {
            results[i] = a[i] + b[i];
        }
    }

    static void Add(Fx[] a, Fx[] b, Fx[] results)
    {
        for (int i = 0; i < results.Length; i++)
        {
            results[i] = a[i] + b[i];
        }
    }

    static void Multiply(Fx[] a, Fx[] b, Fx[] results)
    {
        for (int i = 0; i < results.Length; i++)
        {
            results[i] = a[i] * b[i];
        }
    }

    static void Compare(string name, Action ours, string peerName, Action peer)
    {
        double oursNs = double.MaxValue, peerNs = double.MaxValue;
        for (int round = 0; round < Rounds; round++)
        {
            oursNs = Math.Min(oursNs, TimeNs(ours));
            peerNs = Math.Min(peerNs, TimeNs(peer));
        }
        double ratio = oursNs / peerNs;
        Console.WriteLine($"  {name,-9} Fx {oursNs:F2} ns, {peerName,4} {peerNs:F2} ns: {ratio:F2} times " +
                          $"(target {Target}: {(ratio <= Target ? "met" : "MISSED")})");
    }

    static double TimeNs(Action loop)
    {
        double start = peer_cpu_seconds();
        for (int repeat = 0; repeat < Repeats; repeat++)
        {
            loop();
        }
        return (peer_cpu_seconds() - start) * 1e9 / (Count * Repeats);
    }
}
