// See ../sr_ties.h. Sorting the items from the opposite order leaves equal ones in another.
#pragma once

#include <bits/algorithmfwd.h>
#include <sr_ties.h>

#define sort sr_usual_sort
#define partial_sort sr_usual_partial_sort
#define nth_element sr_usual_nth_element
#include_next <bits/stl_algo.h>
#undef sort
#undef partial_sort
#undef nth_element

namespace sr_probe_ties {

template <class Iterator, class Compare>
constexpr watched<Compare> prepare(Iterator first, Iterator last, Compare &compare) {
    int choice = choose();
    if (choice) {
        std::reverse(first, last);
    }
    return {compare, choice, false};
}

} // namespace sr_probe_ties

namespace std {

template <class Iterator, class Compare>
_GLIBCXX20_CONSTEXPR void sort(Iterator first, Iterator last, Compare compare) {
    std::sr_usual_sort(first, last, sr_probe_ties::prepare(first, last, compare));
}

template <class Iterator> _GLIBCXX20_CONSTEXPR void sort(Iterator first, Iterator last) {
    std::sort(first, last, sr_probe_ties::less());
}

#define SR_WITH_MIDDLE(name)                                                                       \
    template <class Iterator, class Compare>                                                       \
    _GLIBCXX20_CONSTEXPR void name(Iterator first, Iterator middle, Iterator last,                 \
                                   Compare compare) {                                              \
        std::sr_usual_##name(first, middle, last, sr_probe_ties::prepare(first, last, compare));   \
    }                                                                                              \
    template <class Iterator>                                                                      \
    _GLIBCXX20_CONSTEXPR void name(Iterator first, Iterator middle, Iterator last) {               \
        std::name(first, middle, last, sr_probe_ties::less());                                     \
    }

SR_WITH_MIDDLE(partial_sort)
SR_WITH_MIDDLE(nth_element)

#undef SR_WITH_MIDDLE

} // namespace std
