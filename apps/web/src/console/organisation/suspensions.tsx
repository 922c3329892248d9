import { Pause, Play } from 'lucide-react';
import type { ReactNode } from 'react';
import { useSession } from '../../session/session.tsx';
import { Alert } from '../../ui/index.ts';
import { useMutate, useRead } from '../api/graphql.ts';
import {
  SetOrganisationSuspendedDocument,
  SetProjectSuspendedDocument,
  SuspensionsDocument,
} from '../generated/operations.ts';
import { ActionButton } from '../parts/actions.tsx';

/** Whether a project is suspended. Without one, whether the organisation is. */
function useSuspended(slug?: string): boolean {
  const { data } = useRead(SuspensionsDocument, {});
  const subject = slug
    ? data?.projects.nodes.find((project) => project.slug === slug)
    : data?.organisation;
  return Boolean(subject?.suspendedAt);
}

/** The kill switch of a project, or without one of the organisation. It asks for no confirmation. */
export function SuspendButton({ project, size }: { project?: string; size?: 'small' }): ReactNode {
  const mutate = useMutate();
  const suspended = !useSuspended(project);
  const verb = suspended ? 'Suspend' : 'Resume';
  return (
    <ActionButton
      size={size}
      icon={suspended ? Pause : Play}
      aria-label={`${verb} ${project ?? 'the organisation'}`}
      action={() =>
        project
          ? mutate(SetProjectSuspendedDocument, { slug: project, suspended })
          : mutate(SetOrganisationSuspendedDocument, { suspended })
      }
    >
      {verb}
    </ActionButton>
  );
}

/** Stands above every page, so that no suspension is forgotten. */
export function Suspensions(): ReactNode {
  const { user, project } = useSession();
  const organisationSuspended = useSuspended();
  const projectSuspended = useSuspended(project?.slug);
  if (!organisationSuspended && !projectSuspended) return null;
  const mayResume = organisationSuspended ? user.orgAdmin : project?.admin;
  return (
    <div className="banner">
      <Alert
        tone="danger"
        action={
          mayResume && (
            <SuspendButton
              size="small"
              project={organisationSuspended ? undefined : project?.slug}
            />
          )
        }
      >
        This {organisationSuspended ? 'organisation' : 'project'} is suspended. No chat or tool call
        runs.
      </Alert>
    </div>
  );
}
