// Checks the binding against vectors.txt, whose heading says how a line is laid out.
using System;
using System.IO;
using System.Linq;
using System.Text.RegularExpressions;
using Samerun;

static class Vectors
{
    public static int Check(string path)
    {
        string[] lines = File.ReadAllLines(path).Where(line => line.StartsWith("sr_")).ToArray();
        foreach (string line in lines)
        {
            GroupCollection parts = Regex.Match(line, "^sr_(\\w+)([ \\w]*?)(?: \"(.*)\")? = (.*)$").Groups;
            long[] n = parts[2].Value.Split(' ').Skip(1).Select(hex => Convert.ToInt64(hex, 16)).ToArray();
            string got = Show(Call(parts[1].Value, n, parts[3].Value));
            Tests.Expect(got == parts[4].Value, $"{line}\ngave {got}");
        }
        return lines.Length;
    }

    static string Show(object value) =>
        value is string text ? $"\"{text}\""
        : value is Array all ? string.Join(" ", all.Cast<object>().Select(Show))
        : value is Vec v ? Show(new[] { v.X, v.Y })
        : value is Fx x ? Show(x.Raw)
        : value is double real ? Show(BitConverter.DoubleToInt64Bits(real))
        : value is ulong bits ? bits.ToString("x16")
        : Convert.ToInt64(value).ToString("x16");

    static object Call(string name, long[] n, string text)
    {
        Array.Resize(ref n, 6);
        Fx a = Fx.FromRaw(n[0]), b = Fx.FromRaw(n[1]), c = Fx.FromRaw(n[2]);
        Vec u = new Vec(a, b), v = new Vec(c, Fx.FromRaw(n[3]));
        var rng = new Rng { Key = (ulong)n[0], Draws = (ulong)n[1] };
        switch (name)
        {
            case "fx_from_int": return (Fx)n[0];
            case "fx_to_int": return a.FloorToInt();
            case "fx_from_double": return (Fx)BitConverter.Int64BitsToDouble(n[0]);
            case "fx_to_double": return (double)a;
            case "fx_add": return a + b;
            case "fx_sub": return a - b;
            case "fx_neg": return -a;
            case "fx_mul": return a * b;
            case "fx_div": return a / b;
            case "fx_ceil": return Fx.Ceiling(a);
            case "fx_sincos": Fx.SinCos(a, out b, out c); return new[] { b, c };
            case "fx_parse": return new object[] { Fx.TryParse(text, out a), a };
            case "fx_format": return a.ToString();
            case "vec_add": return u + v;
            case "vec_sub": return u - v;
            case "vec_neg": return -u;
            case "vec_scale": return u * c;
            case "vec_perp": return u.Perpendicular;
            case "vec_length": return u.Length;
            case "vec_angle": return u.Angle;
            case "vec_lerp": return Vec.Lerp(u, v, Fx.FromRaw(n[4]));
            case "vec_dot": return Vec.Dot(u, v);
            case "vec_cross": return Vec.Cross(u, v);
            case "vec_distance": return Vec.Distance(u, v);
            case "vec_normalize": return Vec.Normalize(u);
            case "vec_limit": return Vec.Limit(u, c);
            case "vec_from_angle": return Vec.FromAngle(a);
            case "vec_rotate": return Vec.Rotate(u, c);
            case "vec_rotate_by": return Vec.RotateBy(u, v);
            case "rng_stream": return Rng.Stream((ulong)n[0], text).Key;
            case "rng_keyed": return rng.Keyed((ulong)n[2]).Key;
            case "rng_keyed_xy": return rng.Keyed(n[2], n[3]).Key;
            case "rng_seed_from_text": return Rng.SeedFromText(text);
            case "rng_seed_from_date": return Rng.SeedFromDate((int)n[0], (int)n[1], (int)n[2]);
            case "rng_seed_from_time": return Rng.SeedFromTime(n[0]);
            case "digest": return Hash(n);
        }
        if (name.StartsWith("rng_"))
        {
            return new[] { Draw(name, ref rng, n, v), rng.Draws };
        }
        var method = typeof(Fx).GetMethods().Single(m => "fx_" + m.Name.ToLowerInvariant() == name);
        return method.Invoke(null, new object[] { a, b, c }.Take(method.GetParameters().Length).ToArray());
    }

    static object Draw(string name, ref Rng rng, long[] n, Vec given)
    {
        int[] items = { 0, 1, 2, 3, 4 };
        switch (name)
        {
            case "rng_next": return rng.Next();
            case "rng_below": return rng.Below((uint)n[2]);
            case "rng_range": return rng.Range((int)n[2], (int)n[3]);
            case "rng_range64": return rng.Range64(n[2], n[3]);
            case "rng_fx": return rng.NextFx();
            case "rng_fx_range": return rng.RangeFx(given.X, given.Y);
            case "rng_chance": return rng.Chance(given.X);
            case "rng_unit_vec": return rng.UnitVec();
            case "rng_in_circle": return rng.InCircle(given.X);
            case "rng_pick": return rng.Pick(new[] { (uint)n[2], (uint)n[3], (uint)n[4] });
            case "rng_shuffle": rng.Shuffle(items); return items;
            default: throw new Exception($"there is no function {name}");
        }
    }

    static ulong Hash(long[] n)
    {
        using (var digest = new Digest())
        {
            for (long i = 0; i < n[3]; i++)
            {
                digest.Add("a", (int)n[0]);
                digest.Add("bit", (n[0] & 1) == 1);
                digest.Add("narrow", BitConverter.ToSingle(BitConverter.GetBytes(n[0]), 4));
                digest.Add("b", Fx.FromRaw(n[1]));
                digest.Add("c", BitConverter.Int64BitsToDouble(n[2]));
            }
            return digest.Finish(n[4], n[5] != 0);
        }
    }
}
