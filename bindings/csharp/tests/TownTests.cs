// Towns, their edits, their air and their traffic, through the generated methods.
using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Numerics;
using Burgh;

static class TownTests
{
    struct Raise
    {
        public float Storeys;
    }

    static BuildingDef Plot(ulong id, BuildingUse use, double x) => new()
    {
        Id = id,
        Use = use,
        Points = new Point2[] { new(x - 5, 5), new(x + 5, 5), new(x + 5, 15), new(x - 5, 15) },
    };

    // A home at x = 0 and an office at x = 300, on one street.
    static World Hamlet(WorldOptions? options = null)
    {
        var world = new World(options);
        world.Town.Install();
        Point2[] line = { new(-20, 0), new(320, 0) };
        world.Town.AddStreet(new StreetDef { Id = 1, Name = "Große Straße", Points = line });
        world.Town.AddBuilding(Plot(1, BuildingUse.Home, 0));
        world.Town.AddBuilding(Plot(2, BuildingUse.Work, 300));
        world.Town.Commit();
        return world;
    }

    public static void AStreetComesBackAsItWasGivenAndCanBeChanged()
    {
        using World world = Hamlet();
        Town town = world.Town;
        StreetDef street = town.Streets().Single();
        Expect.Equal(("Große Straße", 320.0), (street.Name, street.Points![1].X));
        street.Barred = new[] { Modes.None, Modes.Vehicles };
        Modes[] bound = { Modes.Motor, Modes.None };
        var rule = new StreetRule { Point = 1, Kind = StreetRuleKind.GiveWay, Modes = bound };
        street.Rules = new[] { rule };
        town.ChangeStreet(street);
        town.SetStreetClosed(1, Modes.Bus);

        street = town.FindStreet(1)!;
        Expect.Equal((Modes.Vehicles, Modes.Bus), (street.Barred![1], street.Closed));
        Expect.Equal((StreetRuleKind.GiveWay, Modes.Motor),
            (street.Rules![0].Kind, street.Rules[0].Modes![0]));
        Expect.Equal(1ul, town.PickStreet(new Point2(100, 1), 5));
        Expect.True(town.PickStreet(new Point2(100, 90), 5) == null && town.FindStreet(2) == null);
    }

    public static void AllThatIsListedCanBeRemovedOnTheWay()
    {
        using World world = Hamlet();
        Point2[] line = { new(0, 0), new(0, -50) };
        world.Town.AddStreet(new StreetDef { Id = 2, Points = line });
        foreach (StreetDef street in world.Town.Streets())
        {
            world.Town.RemoveStreet(street.Id);
        }
        Expect.Equal(0, world.Town.Streets().Length);
    }

    public static void AJobMayReadTheTownsClock()
    {
        using World world = Hamlet(new WorldOptions { TickSeconds = 1, Checked = true });
        world.Town.StartAt(7);
        double hour = 0;
        world.RegisterSystem("clock", job => hour = job.World.Town.Hour,
            new Term("town.settings", Access.Resource));
        world.Step(37);
        Expect.Near(7.01, hour, 1e-9);
    }

    public static void BadInputIsRefusedWithItsCause()
    {
        using World world = Hamlet();
        Town town = world.Town;
        Expect.Fails(
            Status.AlreadyExists, "2", () => town.AddBuilding(Plot(2, BuildingUse.Shop, 100)));
        Expect.Fails(
            Status.InvalidArgument, "", () => town.AddBuilding(new BuildingDef { Id = 3 }));
        Expect.Fails(Status.InvalidArgument, "", () => town.AddBuilding(null!));
        Expect.Fails(Status.InvalidArgument, "", () =>
            town.AddHousehold(new HouseholdDef { Home = 1, ResidentCount = -1 }));
        Expect.Fails(Status.NotFound, "no building", () => town.DescribeBuilding(Entity.None));
        Expect.Throws<ArgumentException>(
            () => town.AddStreet(new StreetDef { Lanes = new byte[3] }), "Lanes");
        Expect.Throws<ArgumentException>(
            () => town.AddStreet(new StreetDef { Name = "a\0b" }), "U+0000");
        Expect.Throws<ArgumentException>(
            () => world.Air.Configure(new AirSettings { Name = new string('é', 32) }), "63");
        Expect.Throws<ArgumentOutOfRangeException>(() => world.Step(-1));
    }

    public static void AResidentWalksItsPlanAndEventsTellOfIt()
    {
        using World world = Hamlet();
        Town town = world.Town;
        var trips = new List<TripEvent>();
        var comings = new List<TownThing>();
        world.Subscribe<TripEvent>(trips.Add);
        world.Subscribe<TownEvent>(change => comings.Add(change.Thing));
        town.SwitchEvents(true);
        Entity[] records =
            town.AddHousehold(new HouseholdDef { Id = 1, Home = 1, Pets = new[] { "dog" } });
        Expect.Equal(2, records.Length);

        ResidentSettings resident = town.GetResident(records[0]);
        resident.TakenOver = true;
        town.ConfigureResident(records[0], resident);
        Expect.True(town.GetResident(records[0]).TakenOver);
        Entity office = town.PickBuilding(new Point2(300, 10));
        town.PlanTrip(records[0], new[] { new TripLeg { Target = office, Stay = 3600 } });
        world.Step(2000); // 11 minutes, for 300 m.

        Expect.Equal("Household Resident Pet", string.Join(" ", comings));
        Expect.Equal("Began Arrived", string.Join(" ", trips.Select(trip => trip.Outcome)));
        Expect.Equal(office, world.Get<CurrentBuilding>(records[0]).Building);
        var inside = new Entity[4];
        Expect.Equal((1, records[0]), (town.ReadPeople(office, Tie.Inside, inside), inside[0]));
        Expect.Equal(int.MaxValue, town.GetLimit(office, Tie.Works));
    }

    public static void DistrictsAndRoutinesDecideWhoGoesWhereAndWhen()
    {
        using World world = Hamlet();
        Town town = world.Town;
        town.AddBuilding(Plot(3, BuildingUse.Home, 100));
        Point2[] outline = town.Buildings().Last().Points!;
        var district = new District { Points = outline, Residents = 1 };
        town.Populate(new PopulationDef { Districts = new[] { district } });
        var residents = new Entity[1];
        Expect.Equal(1, town.ReadPeople(town.FindBuilding(3), Tie.Lives, residents));
        Expect.Equal(1, town.Summarise().Residents);

        var shift = new Activity { Place = ActivityPlace.Work, Start = 0.25f, Hours = 2 };
        town.DefineRoutine(new RoutineDef { Name = "nights", Activities = new[] { shift } });
        ResidentSettings resident = town.GetResident(residents[0]);
        (resident.Occupation, resident.Routine) = (Occupation.Worker, "nights");
        town.ConfigureResident(residents[0], resident);
        world.Step((long)(3600 / world.TickSeconds));
        Expect.Near(1, town.Hour, 1e-3);
        Expect.Equal("nights", town.GetResident(residents[0]).Routine);
        Expect.Equal(town.FindBuilding(2), world.Get<CurrentBuilding>(residents[0]).Building);
    }

    public static void AScenarioMayUseTheHostsOwnComponents()
    {
        using var world = new World();
        world.RegisterComponent<Raise>();
        string json = "{'burgh': 1, 'prefabs': [{'name': 'crane', 'components': {'Raise': 3}}]}";
        using Scenario scenario = Scenario.Parse(json.Replace('\'', '"'));
        scenario.Apply(world);
        Expect.Equal(3f, world.Get<Raise>(world.FindPrefab("crane")).Storeys);
    }

    public static void ASystemEditsTheTownByRequest()
    {
        using World world = Hamlet();
        world.RegisterComponent<Raise>();
        world.Town.RegisterEdit<Raise>((running, building, raise) =>
        {
            BuildingDef def = running.Town.DescribeBuilding(building);
            def.Levels += raise.Storeys;
            running.Town.ChangeBuilding(def);
        });
        Entity home = world.Town.FindBuilding(1);
        float levels = world.Town.DescribeBuilding(home).Levels;
        world.RegisterSystem("grow", job =>
            job.Commands(0).Set(home, new Raise { Storeys = job.World.Tick == 3 ? 1000 : 2 }));
        world.Step(3);
        Expect.Equal(levels + 6, world.Town.DescribeBuilding(home).Levels);
        Expect.True(world.Town.DescribeBuilding(home).Door != null, "a commit");

        BurghException failure =
            Expect.Fails(Status.InvalidArgument, "levels", () => world.Step(3));
        Expect.True(failure.InnerException is BurghException && world.Tick == 4);
    }

    public static void SettingsStartAtTheLibrarysDefaultsAndNoticesReachTheLog()
    {
        var settings = new GeneratorSettings();
        Expect.Equal((3000, 90f), (settings.Residents, settings.BlockSize));
        var notices = new List<string>();
        using World world = Hamlet(new WorldOptions { Log = notices.Add });
        DailyLifeSettings life = world.Town.GetDailyLife();
        life.ResidentArea = 50;
        world.Town.ConfigureDailyLife(life);
        world.Town.Populate(new PopulationDef { Residents = 500 });
        Expect.Equal(1, notices.Count, "for those who found no room");
        Expect.Equal(world.Town.GetLimit(world.Town.FindBuilding(1), Tie.Lives),
            world.Town.Summarise().Residents);
    }

    public static void SmokeGoesDownwindAndTheCellsAgreeWithSamples()
    {
        using var world = new World();
        Air air = world.Air;
        air.Install();
        air.SetSize(3200);
        air.Configure(new AirSettings { Cells = 32, Diffusivity = 4.5 });
        air.ConfigureWind(new WindSettings { Speed = 2, From = 180 });
        air.AddSource(
            new AirSourceDef { Id = 1, Points = new Point2[] { new(50, 50) }, GramsPerSecond = 5 });
        world.Step(4096);
        Expect.Near(2, air.WindVelocity.Y, 1e-6);

        var cells = new float[32 * 32];
        Expect.Equal((32, 32), (air.ReadCells(default), air.ReadCells(cells)));
        float north = air.Sample(new Point2(50, 450)); // The middle of column 16 and row 20.
        Expect.True(north > 1 && air.Sample(new Point2(50, -450)) == 0);
        Expect.Near(north, cells[16 + (32 * 20)], 1e-3);
        Expect.Fails(Status.NotFound, "layer", () => air.ReadCells(cells, layer: 1));
        Expect.True(air.Warnings().All(warning => warning.Length > 20));
    }

    public static void AVehicleDrivesToWhereItIsSent()
    {
        using World world = Hamlet();
        world.Town.StartTraffic(new TownTrafficSettings { OutsideScale = 0 });
        var arrivals = new List<VehicleEvent>();
        world.Subscribe<VehicleEvent>(arrivals.Add);
        Entity van = world.Traffic.SendVehicle(
            new VehicleTripDef { Kind = VehicleKind.Van, From = new(0, 0), To = new(300, 0) });
        world.Step(30);
        Expect.Equal(VehicleKind.Van, world.Get<Vehicle>(van).Kind);
        EntityPose pose = world.Query(Term.Read<Vehicle>(), Term.Without<Parked>()).ReadPoses()[0];
        Expect.True(
            pose.Entity == van && pose.Position.X > 10 && pose.Position.X < 290, "it on its way");
        world.Step(1000);
        Expect.Equal(
            (van, VehicleOutcome.Arrived), (arrivals.Single().Vehicle, arrivals[0].Outcome));
        Expect.Near(0.3, world.Traffic.Summarise().VehicleKm, 0.05);
    }

    public static void SnapshotsAndFilesTakeATownBack()
    {
        using Scenario scenario =
            Scenario.Parse("{\"burgh\": 1, \"start_hour\": 8, \"traffic\": {}}");
        scenario.Set("population.residents", "200");
        using World world = scenario.Build(new WorldOptions { Log = null });
        string file = Path.GetTempFileName();
        using var snapshot = new Snapshot();
        world.Step(700);
        snapshot.Take(world);
        world.SaveFile(file);
        world.Step(300);
        ulong later = world.Hash;

        snapshot.Restore(world);
        Expect.Equal(700L, world.Tick);
        world.Step(300);
        Expect.Equal(later, world.Hash);
        using var loaded = new World();
        Scenario.Install(loaded);
        loaded.LoadFile(file);
        File.Delete(file);
        loaded.Step(300);
        Expect.Equal(later, loaded.Hash);
    }

    public static void PosesAreInEachEnginesAxes()
    {
        using var world = new World();
        // 1 m east, 2 north and 3 up, and facing north: a quarter turn to the left from east.
        var north = Quaternion.CreateFromAxisAngle(Vector3.UnitZ, MathF.PI / 2);
        world.Set(world.Create(),
            new EntityTransform { Position = new Point3(1001, 2, 3), Rotation = north });
        Query query = world.Query(Term.Read<EntityTransform>());
        (Axes, float)[] engines = { (Axes.YUpLeftHanded, 1), (Axes.YUpRightHanded, -1) };
        foreach ((Axes axes, float z) in engines)
        {
            EntityPose pose = query.ReadPoses(axes, origin: new Point3(1000, 0, 0))[0];
            Expect.Equal(new Vector3(1, 3, 2 * z), pose.Position);
            // The manual's turn for a model whose front is +z.
            Quaternion model =
                pose.Rotation * Quaternion.CreateFromAxisAngle(Vector3.UnitY, MathF.PI / 2);
            Expect.Near(z, Vector3.Transform(Vector3.UnitZ, model).Z, 1e-6);
        }
    }
}
