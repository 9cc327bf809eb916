using System;
using System.Runtime.InteropServices;

namespace Samerun
{
    /// <summary>Keeps your arrays packed, and gives each item an id that goes stale when the item
    /// goes; samerun/pool.h defines it. The id 0 names nothing.</summary>
    public sealed class Pool : IDigestible
    {
        const int CountAt = 0, RefusedAt = 1, SlotCountAt = 2;

        readonly int[] counts = new int[3], places;
        readonly long[] ids;

        [StructLayout(LayoutKind.Sequential)]
        struct View
        {
            public uint Capacity;
            public IntPtr Count, Refused, SlotCount, Ids, Places;
        }

        /// <summary>The pool as C sees it, for the length of one call.</summary>
        struct Lent : IDisposable
        {
            Native.Pinned counts, ids, places;

            public Lent(Pool pool, out View view)
            {
                counts = new Native.Pinned(pool.counts);
                ids = new Native.Pinned(pool.ids);
                places = new Native.Pinned(pool.places);
                view = new View
                {
                    Capacity = (uint)pool.ids.Length,
                    Count = counts.Address + CountAt * sizeof(int),
                    Refused = counts.Address + RefusedAt * sizeof(int),
                    SlotCount = counts.Address + SlotCountAt * sizeof(int),
                    Ids = ids.Address,
                    Places = places.Address,
                };
            }

            public void Dispose()
            {
                counts.Dispose();
                ids.Dispose();
                places.Dispose();
            }
        }

        public Pool(int capacity)
        {
            ids = new long[capacity];
            places = new int[capacity];
        }

        public int Count => counts[CountAt];

        /// <summary>How many items have found the pool full.</summary>
        public int Refused => counts[RefusedAt];

        public long IdAt(int index) => ids[Native.Below(index, Count)];

        /// <summary>Adds an item at index Count - 1 and returns its id, or 0 if the pool is full.</summary>
        public long Add()
        {
            using (new Lent(this, out View view))
            {
                return sr_pool_add(ref view);
            }
        }

        /// <summary>Where the item is now. False if it is gone.</summary>
        public bool Find(long id, out int index)
        {
            using (new Lent(this, out View view))
            {
                return sr_pool_find(ref view, id, out index) != 0;
            }
        }

        /// <summary>The last item takes its place, so to remove in a loop, count down. Returns where
        /// that one was, for FillGap.</summary>
        public int Remove(int index)
        {
            using (new Lent(this, out View view))
            {
                return (int)sr_pool_remove(ref view, Native.Below(index, Count));
            }
        }

        /// <summary>Moves an array's last element into the gap, and clears the place that it leaves.
        /// </summary>
        public static void FillGap<T>(T[] column, int index, int last)
        {
            column[index] = column[last];
            column[last] = default(T);
        }

        public void AddTo(Digest digest)
        {
            digest.Add("count", Count);
            digest.Add("refused", Refused);
            digest.Add("slot_count", counts[SlotCountAt]);
            digest.Add("ids", ids, counts[SlotCountAt]);
            digest.Add("places", places, counts[SlotCountAt]);
        }

        [DllImport(Native.Library, CallingConvention = Native.C)]
        static extern long sr_pool_add(ref View pool);
        [DllImport(Native.Library, CallingConvention = Native.C)]
        static extern byte sr_pool_find(ref View pool, long id, out int index);
        [DllImport(Native.Library, CallingConvention = Native.C)]
        static extern uint sr_pool_remove(ref View pool, uint index);
    }
}
