// See ../sr_ties.h. Of two equal children, each library's heap moves up the one that it likes.
#pragma once

#include <sr_ties.h>

#define pop_heap sr_usual_pop_heap
#include_next <bits/stl_heap.h>
#undef pop_heap

namespace std {

template <class Iterator, class Compare>
_GLIBCXX20_CONSTEXPR void pop_heap(Iterator first, Iterator last, Compare compare) {
    std::sr_usual_pop_heap(first, last,
                           sr_probe_ties::watched<Compare>{compare, sr_probe_ties::choose(), true});
}

template <class Iterator> _GLIBCXX20_CONSTEXPR void pop_heap(Iterator first, Iterator last) {
    std::pop_heap(first, last, sr_probe_ties::less());
}

} // namespace std
