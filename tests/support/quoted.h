/* JSON in tests, written without escapes: QUOTED({"burgh": 1}). */
#ifndef BURGH_TESTS_QUOTED_H
#define BURGH_TESTS_QUOTED_H

#define QUOTED(...) #__VA_ARGS__

#endif
