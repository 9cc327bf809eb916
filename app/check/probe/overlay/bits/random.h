// Each library makes default_random_engine another engine. As a class, its use can be seen.
#pragma once

#define default_random_engine sr_usual_random_engine
#include_next <bits/random.h>
#undef default_random_engine

namespace std {

struct default_random_engine : sr_usual_random_engine {
    default_random_engine() {
    }
    explicit default_random_engine(result_type seed) : sr_usual_random_engine(seed) {
    }
    explicit default_random_engine(seed_seq &seeds) : sr_usual_random_engine(seeds) {
    }
};

} // namespace std
