// The planted leaks that `make test` has no time for.
import { closeTwins, otherLeaks, testLeaks, testTwins } from './planted.mjs';

testLeaks(otherLeaks);
testTwins(closeTwins);
