// A line that ends in a rule's id must get that warning, and no other line any.
using System;
using System.Collections.Generic;
using System.Linq;
using Samerun;
using UnityEngine;

interface IBrain
{
    long Think();
}

sealed class Brain : IBrain
{
    public long Think() => DateTime.UtcNow.Ticks; // SR0003
}

class Enemy
{
    readonly long born = Environment.TickCount; // SR0003

    public virtual long Speed => born;
}

sealed class Bat : Enemy
{
    public override long Speed => (long)Mathf.Sin(1); // SR0001
}

sealed class Leaky : Simulation
{
    static readonly System.Random Dice = new System.Random(1); // SR0002
    readonly Dictionary<string, int> stock = new Dictionary<string, int>();
    readonly SortedDictionary<int, int> sorted = new SortedDictionary<int, int>();
    readonly HashSet<int> seen = new HashSet<int>();
    readonly IBrain brain = new Brain();
    readonly Enemy enemy = new Bat();

    public override void Step(Inputs inputs)
    {
        Score += (long)Math.Pow(2, Tick); // SR0001
        Score += Dice.Next(); // SR0002
        Score += (long)UnityEngine.Random.value; // SR0002
        Score += "name".GetHashCode(); // SR0002
        Score += (long)Time.deltaTime; // SR0003
        foreach (KeyValuePair<string, int> item in stock) // SR0004
        {
            Score = Score * 3 + item.Value;
        }
        Score += stock.Values.First(); // SR0004
        Score += new List<int>(seen)[0]; // SR0004
        Func<double, double> later = x => Math.Cos(x); // SR0001
        Score += (long)later(1) + brain.Think() + enemy.Speed;

        Score += Math.Max(Tick, 3) + (long)Math.Abs(-1.5) + (long)Math.PI + Fx.Sin(Fx.One).Raw;
        Score += stock["wood"] + stock.Count + seen.Count(n => n > 1) + seen.OrderBy(n => n).First();
        Score += sorted.Values.First() + new SortedSet<int>(seen).Min;
    }

    public override void AddTo(Digest digest) => digest.Add("now", DateTime.Now.Second); // SR0003

    public float Wobble() => Mathf.Sin(Time.deltaTime) + UnityEngine.Random.value + stock.Values.First();
}
