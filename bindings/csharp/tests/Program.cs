// Runs every public method of the classes whose names end in Tests, or those that contain the
// argument. It needs no test framework, so it builds with no feed and runs under Mono.
using System;
using System.Collections.Generic;
using System.Linq;
using System.Reflection;
using Burgh;

static class Program
{
    static int Main(string[] arguments)
    {
        if (arguments.Contains("--public-api"))
        {
            Console.WriteLine(string.Join("\n", PublicApi.Lines()));
            return 0;
        }
        const BindingFlags Own = BindingFlags.Public | BindingFlags.Static;
        MethodInfo[] tests = typeof(Program).Assembly.GetTypes()
            .Where(type => type.Name.EndsWith("Tests"))
            .SelectMany(type => type.GetMethods(Own))
            .Where(test => arguments.All(test.Name.Contains))
            .ToArray();
        int failures = 0;
        foreach (MethodInfo test in tests)
        {
            try
            {
                test.Invoke(null, null);
            }
            catch (TargetInvocationException failure)
            {
                failures++;
                Console.WriteLine($"FAILED {test.Name}: {failure.InnerException}");
            }
        }
        Console.WriteLine($"{tests.Length - failures} of {tests.Length} tests passed.");
        return failures == 0 && tests.Length > 0 ? 0 : 1;
    }
}

static class Expect
{
    public static void True(bool condition, string what = "a condition")
    {
        if (!condition)
        {
            throw new Exception($"Expected {what}.");
        }
    }

    public static void Equal<T>(T expected, T actual, string what = "") => True(
        EqualityComparer<T>.Default.Equals(expected, actual), $"{expected}, not {actual} {what}");

    public static void Near(double expected, double actual, double tolerance) =>
        True(Math.Abs(expected - actual) <= tolerance, $"about {expected}, not {actual}");

    public static T Throws<T>(Action action, string words = "") where T : Exception
    {
        try
        {
            action();
        }
        catch (T thrown)
        {
            True(thrown.Message.Contains(words), $"\"{words}\" in \"{thrown.Message}\"");
            return thrown;
        }
        throw new Exception($"Expected a {typeof(T).Name}.");
    }

    public static BurghException Fails(Status status, string words, Action action)
    {
        BurghException thrown = Throws<BurghException>(action, words);
        Equal(status, thrown.Status);
        return thrown;
    }
}
