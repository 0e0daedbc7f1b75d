// Lists the public names of the namespace Burgh, which stay for good. Many are generated, so a
// change to a header could otherwise rename one unseen.
using System;
using System.Collections.Generic;
using System.Linq;
using System.Reflection;
using System.Text.RegularExpressions;
using Burgh;

static class PublicApi
{
    const BindingFlags Declared = BindingFlags.Public | BindingFlags.Instance |
        BindingFlags.Static | BindingFlags.DeclaredOnly;

    public static IEnumerable<string> Lines() => typeof(World).Assembly.GetExportedTypes()
        .Where(type => type.Namespace == "Burgh" && !type.IsNested) // Those are the compiler's.
        .SelectMany(type => type.GetMembers(Declared).Where(IsListed)
            .Select(member => $"{type.Name}: {Describe(member)}")
            .Append($"{type.Name} is a {type.BaseType!.Name}"))
        .Select(line => Regex.Replace(line, @"\b(System|Burgh)(\.\w+)*\.|`\d", ""))
        .OrderBy(line => line, StringComparer.Ordinal);

    static bool IsListed(MemberInfo member) =>
        member is not (PropertyInfo or Type) && member.Name != "value__" &&
        (member.Name == "Invoke" || !member.DeclaringType!.IsSubclassOf(typeof(Delegate)));

    static string Describe(MemberInfo member) => member switch
    {
        FieldInfo { IsLiteral: true } field => $"{field.Name} = {field.GetRawConstantValue()}",
        MethodBase method => method + string.Concat(method.GetParameters().Select(
            parameter => $" {parameter.Name}{(parameter.IsOptional ? "?" : "")}")),
        _ => member.ToString()!,
    };
}
