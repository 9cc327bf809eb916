using System;
using System.Runtime.InteropServices;

namespace Samerun
{
    /// <summary>Places bodies just out of sight, as samerun/spawn.h defines it. The view comes from the
    /// run's recorded aspect, so a replay spawns alike on every screen.</summary>
    public struct Spawn
    {
        /// <summary>The parameter "aspect": the screen's width over its height as the run starts.</summary>
        public static readonly ParamRange Aspect =
            new ParamRange("aspect", Fx.Ratio(16, 9), Fx.Ratio(9, 21), Fx.Ratio(32, 9));

        static readonly Shape[] NoObstacles = { };

        public Box View;

        /// <summary>Of the body, all of which stays out of the view.</summary>
        public Fx Radius;

        /// <summary>Zero for any edge; else only the edges that the view moves towards.</summary>
        public Vec Heading;

        /// <summary>The body is Margin, and up to Spread more, clear of the view. Both zero: 0.5 and
        /// 0.2. Jitter moves it up to so much further out, and to either side.</summary>
        public Fx Margin, Spread, Jitter;

        public Shape[] Obstacles;

        [StructLayout(LayoutKind.Sequential)]
        struct Desc
        {
            public Box View;
            public Fx Radius;
            public Vec Heading;
            public Fx Margin, Spread, Jitter;
            public IntPtr Obstacles;
            public uint ObstacleCount;
            public IntPtr Allows, User;
        }

        [StructLayout(LayoutKind.Sequential)]
        struct Stragglers
        {
            public uint Count;
            public IntPtr X, Y, Radius;
            public Box Keep;
            public uint PeriodTicks;
        }

        /// <summary>The value of the parameter for a screen, held within its range.</summary>
        public static string AspectOf(int width, int height) =>
            Fx.Clamp(Fx.Ratio(width, height), Fx.FromRaw(Aspect.Min.Raw), Fx.FromRaw(Aspect.Max.Raw)).ToString();

        /// <summary>Half the size of a view of that aspect and area, so that every screen sees as much.
        /// </summary>
        public static Vec HalfView(Fx aspect, Fx area) => sr_spawn_half_view(aspect.Raw, area.Raw);

        /// <summary>The first of ten tries that overlaps no obstacle, or false. Whatever happens, it
        /// takes 40 draws of places and 2 of jitter.</summary>
        public bool Place(ref Rng places, ref Rng jitter, out Vec at)
        {
            using (var obstacles = new Native.Pinned(Obstacles ?? NoObstacles))
            {
                Desc desc = Describe(obstacles);
                return sr_spawn_place(ref desc, ref places, ref jitter, out at) != 0;
            }
        }

        /// <summary>Places anew the bodies that are outside <paramref name="keep"/>, looking at each
        /// once a period. It takes no draw, and returns how many it moved.</summary>
        public int MoveStragglers(Crowd crowd, Box keep, int periodTicks, Rng stream, int tick)
        {
            using (Native.Pinned obstacles = new Native.Pinned(Obstacles ?? NoObstacles),
                                 x = new Native.Pinned(crowd.X), y = new Native.Pinned(crowd.Y),
                                 radii = new Native.Pinned(crowd.Radii))
            {
                Desc desc = Describe(obstacles);
                var bodies = new Stragglers
                {
                    Count = (uint)crowd.Count,
                    X = x.Address,
                    Y = y.Address,
                    Radius = radii.Address,
                    Keep = keep,
                    PeriodTicks = checked((uint)periodTicks),
                };
                return (int)sr_spawn_stragglers(ref desc, ref bodies, ref stream, checked((uint)tick));
            }
        }

        Desc Describe(Native.Pinned obstacles) => new Desc
        {
            View = View,
            Radius = Radius,
            Heading = Heading,
            Margin = Margin,
            Spread = Spread,
            Jitter = Jitter,
            Obstacles = obstacles.Address,
            ObstacleCount = (uint)(Obstacles ?? NoObstacles).Length,
        };

        [DllImport(Native.Library, CallingConvention = Native.C)]
        static extern Vec sr_spawn_half_view(long aspect, long area);
        [DllImport(Native.Library, CallingConvention = Native.C)]
        static extern byte sr_spawn_place(ref Desc spawn, ref Rng places, ref Rng jitter, out Vec at);
        [DllImport(Native.Library, CallingConvention = Native.C)]
        static extern uint sr_spawn_stragglers(ref Desc spawn, ref Stragglers bodies, ref Rng stream, uint tick);
    }
}
